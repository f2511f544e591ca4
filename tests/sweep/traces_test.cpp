#include "workspace.hpp"

namespace pmsim::test {
namespace {

class SweepTraces : public HopWorkspace {
protected:
    [[nodiscard]] static std::string sweep(const std::string& options) {
        return "pmsim sweep hop.json --traces d --vary fps_max=" + options + " >/dev/null";
    }
    [[nodiscard]] std::string listing() const { return output_of("echo -n $(LC_ALL=C ls d)"); }
};

TEST_F(SweepTraces, ReplaceAnEarlierSweepsAndNothingElse) {
    output_of(sweep("10:120:10") +
              "; cp d/01.csv d/best.csv; cp d/01.csv d/2024.csv; echo mine | tee d/{05.csv,notes}");
    output_of(sweep("50,60,70"));
    EXPECT_EQ(listing(), "05.csv 1.csv 2.csv 2024.csv 3.csv best.csv notes");
    EXPECT_EQ(shell(sweep("0,20")).status, 2);
    EXPECT_EQ(listing(), "05.csv 2.csv 2024.csv best.csv notes");
    output_of(sweep("20 --format jsonl") + "; " + sweep("20 --format json") + "; " + sweep("20"));
    EXPECT_EQ(listing(), "05.csv 1.csv 2024.csv best.csv notes");
    EXPECT_TRUE(is_refused(shell(sweep("10:120:10")), {"05.csv", "elsewhere"}));
    EXPECT_EQ(listing(), "05.csv 1.csv 2024.csv best.csv notes");
}

TEST_F(SweepTraces, OfNoKnownSweepAreReplacedByNameAndNeverDeleted) {
    output_of(sweep("10,20") + "; rm d/.pmsim-sweep; " + sweep("50,60,70") + "; rm d/.pmsim-sweep");
    EXPECT_EQ(listing(), "1.csv 2.csv 3.csv");
    EXPECT_TRUE(is_refused(shell(sweep("50,60")), {"3.csv", "elsewhere"}));
    EXPECT_TRUE(is_refused(shell(sweep("10:120:10")), {"1.csv", "elsewhere"}));
    EXPECT_EQ(output_of("ls -A d | wc -l"), "3\n");
}

TEST_F(SweepTraces, NeverReplaceANumberedScenario) {
    write("d/1.json", R"({"version": 1, "engine": "goldsrc", "usercmds": [{"frames": 1}]})");
    output_of(sweep("50"));
    EXPECT_EQ(listing(), "1.csv 1.json");
    EXPECT_TRUE(is_refused(shell(sweep("50 --format json")), {"1.json", "elsewhere"}));
}

TEST_F(SweepTraces, AreSharedByTheShardsOfOneSweep) {
    output_of(sweep("10:40:10") + "; " + sweep("50:80:10 --shard 1/2"));
    EXPECT_EQ(listing(), "1.csv 3.csv");
    output_of(sweep("50:80:10 --shard 2/4") + " & " + sweep("50:80:10 --shard 4/4") + "; wait $!");
    EXPECT_EQ(listing(), "1.csv 2.csv 3.csv 4.csv");
}

TEST_F(SweepTraces, AreMadeWholeAgainByAResumedSweep) {
    const std::string first = sweep("10:40:10 -o d/t.csv --resume");
    output_of(first + "; cp -r d whole; sed -i '$d' d/t.csv; " + sweep("50:80:10") + "; " + first +
              "; diff -r d whole");
}

TEST_F(SweepTraces, KeepAnotherSweepOutWhileTheyAreWritten) {
    const Outcome outcome = shell("mkdir d; mkfifo d/2.csv.part; " + sweep("10,20 --jobs 1") +
                                  " &\nuntil [ -e d/1.csv ]; do kill -0 $! || exit; sleep 0.01; done\n" + sweep("30") +
                                  "; status=$?; cat d/2.csv.part >/dev/null; wait $!; exit $status");
    EXPECT_TRUE(is_refused(outcome, {"another sweep is writing its traces"}));
}

}  // namespace
}  // namespace pmsim::test
