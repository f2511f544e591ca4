#include "workspace.hpp"

namespace pmsim::test {
namespace {

using Resume = HopWorkspace;

TEST_F(Resume, EndsWithTheSameBytesFromAnyCut) {
    for (const std::string name : {"t.csv", "t.jsonl"}) {
        const std::string sweep = "pmsim sweep hop.json --vary fps_max=10:200:10 --shard 2/3 --resume -o " + name;
        output_of(sweep);
        const std::string whole = files().read(name);
        for (const std::size_t cut : {std::size_t{0}, std::size_t{20}, whole.find('\n') + 1, whole.size() / 2,
                                      whole.size() - 2, whole.size() - 1, whole.size()}) {
            files().write(name, whole.substr(0, cut));
            output_of(sweep);
            EXPECT_EQ(files().read(name), whole) << cut;
        }
    }
}

TEST_F(Resume, GoesOnAfterAKillOrAnInterrupt) {
    const std::string sweep = "pmsim sweep hop.json --vary params.height=1:40:1 --resume --jobs 1";
    output_of(sweep + " -o whole.csv --traces whole");
    // The sweep stalls when it opens the pipe, so each signal finds it part of the way through.
    const auto stop_at = [&](const std::string& number, const std::string& signal) {
        return shell("set -m; mkdir -p cut; mkfifo cut/" + number + ".csv.part; " + sweep +
                     " -o cut.csv --traces cut &\nuntil [ -e cut/$((" + number +
                     " - 1)).csv ]; do kill -0 $! || exit; sleep 0.01; done\n" + "kill -" + signal +
                     " $!; wait $!; status=$?; rm -f cut/*.part; exit $status");
    };
    EXPECT_EQ(stop_at("15", "KILL").status, 137);
    EXPECT_EQ(stop_at("30", "INT").status, 130);
    EXPECT_LT(files().read("cut.csv").size(), files().read("whole.csv").size());
    output_of(sweep + " -o cut.csv --traces cut; cmp cut.csv whole.csv; diff -r cut whole");
}

TEST_F(Resume, CountsTheRowsThatItKeepsInItsStatus) {
    const auto status_after_cut = [&](const std::string& options) {
        const std::string sweep = "pmsim sweep hop.json -o t.csv " + options;
        return shell(sweep + "; sed -i '$d' t.csv; " + sweep + " --resume").status;
    };
    EXPECT_EQ(status_after_cut("--vary fps_max=0,100"), 2);
    EXPECT_EQ(status_after_cut("--vary params.height=50,0 --check"), 1);
    EXPECT_EQ(status_after_cut("--vary params.height=50,0"), 0);
}

TEST_F(Resume, RefusesAnotherSweepsFileAndLeavesIt) {
    output_of("pmsim sweep hop.json --vary fps_max=10:100:10 >whole; head -c -100 whole >t.csv");
    const std::string before = files().read("t.csv");
    for (const std::string options :
         {"--vary tickrate=10:100:10", "--vary fps_max=10:110:10", "--vary fps_max=10:30:10,41,50:100:10",
          "--vary fps_max=10:100:10 --shard 1/2", "--vary fps_max=10:100:10 --set cvars.sv_gravity=799",
          "--vary fps_max=10:100:10 --measure m=x", "--vary fps_max=10:100:10 --format jsonl"}) {
        EXPECT_TRUE(is_refused(shell("pmsim sweep hop.json --resume -o t.csv " + options), {"t.csv", "another sweep"}))
            << options;
        EXPECT_EQ(files().read("t.csv"), before);
    }
    files().write("notes.jsonl", "no line end");
    EXPECT_TRUE(is_refused(shell("pmsim sweep hop.json --vary fps_max=9 --resume -o notes.jsonl"), {"another sweep"}));
}

TEST_F(Resume, NeedsAFileOfLines) {
    EXPECT_TRUE(is_refused(shell("pmsim sweep hop.json --vary fps_max=9 --resume"), {"-o"}));
    EXPECT_TRUE(is_refused(shell("pmsim sweep hop.json --vary fps_max=9 --resume -o t.json"), {"JSON Lines"}));
}

}  // namespace
}  // namespace pmsim::test
