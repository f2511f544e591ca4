#include "workspace.hpp"

namespace pmsim::test {
namespace {

class Merge : public HopWorkspace {
protected:
    /// Writes `all.FORMAT`, and `1.FORMAT` to `4.FORMAT`.
    void sweep_in_four(const std::string& options, const std::string& format) const {
        const std::string sweep = "pmsim sweep hop.json " + options;
        static_cast<void>(shell(sweep + " -o all." + format + "; for i in 1 2 3 4; do " + sweep +
                                " --shard $i/4 -o $i." + format + "; done"));
    }

    static constexpr const char* rates = "--vary fps_max=10:130:10";
};

TEST_F(Merge, FourShardsEqualOneSweepInEveryFormat) {
    const std::vector<std::string> formats{"csv", "json", "jsonl"};
    for (const std::string& format : formats)
        sweep_in_four(R"(--vary fps_max=0,0.5,72 --vary 'description="a,\n\"b",=1,"007"')", format);
    for (const std::string& from : formats) {
        EXPECT_EQ(output_of("pmsim merge {3,1,4,2}." + from), files().read("all." + from));
        for (const std::string& to : formats)
            output_of("pmsim merge ?." + from + " -o out." + to + "; cmp {out,all}." + to);
    }
    EXPECT_EQ(output_of("pmsim merge 1.csv 2.json 3.jsonl - <4.csv"), files().read("all.csv"));
}

TEST_F(Merge, TakesShardsThatHaveNoRows) {
    for (const std::string format : {"csv", "json", "jsonl"}) {
        sweep_in_four("--vary fps_max=10,20", format);
        EXPECT_EQ(output_of("pmsim merge {4,3,2,1}." + format), files().read("all." + format));
    }
}

TEST_F(Merge, TakesShardsThatWereSavedAgain) {
    sweep_in_four(rates, "csv");
    output_of(R"(sed -i '1s/^/\xef\xbb\xbf/; s/$/\r/' 1.csv; sed -i 'y/,./;,/' 2.csv; sed -i 's/,/\t/g; G' 3.csv)");
    EXPECT_EQ(output_of("pmsim merge ?.csv"), files().read("all.csv"));
}

TEST_F(Merge, NamesAMissingShardAndWritesNothing) {
    sweep_in_four(rates, "csv");
    files().write("out.csv", "kept");
    EXPECT_TRUE(
        is_refused(shell("pmsim merge {1,2,4}.csv -o out.csv"), {"missing combinations 3, 7, 11", "shard 3/4"}));
    EXPECT_EQ(files().read("out.csv"), "kept");
    const Outcome two = shell("pmsim merge {2,3}.csv");
    EXPECT_TRUE(is_refused(two, {"shards 1, 4"}));
    EXPECT_EQ(two.out, "");
}

TEST_F(Merge, NamesAnUnfinishedShard) {
    sweep_in_four(rates, "jsonl");
    EXPECT_TRUE(
        is_refused(shell("sed -i '$d' 1.jsonl; pmsim merge ?.jsonl"), {"combination 13", "1.jsonl", "unfinished"}));
    EXPECT_TRUE(is_refused(shell("truncate -s -3 2.jsonl; pmsim merge ?.jsonl"), {"2.jsonl", "line 3"}));
}

TEST_F(Merge, NamesDoubledRows) {
    sweep_in_four(rates, "csv");
    EXPECT_TRUE(
        is_refused(shell("cp 2.csv again; pmsim merge ?.csv again"), {"doubled combinations 2, 6, 10", "again"}));
    EXPECT_TRUE(is_refused(shell("sed -i 3p 4.csv; pmsim merge ?.csv"), {"doubled combination 8", "line 4"}));
}

TEST_F(Merge, RefusesWhatIsNotOfTheSameSweep) {
    sweep_in_four(rates, "csv");
    for (const std::string options : {"--vary tickrate=10:130:10", "--vary fps_max=10:140:10"}) {
        EXPECT_TRUE(is_refused(shell("pmsim sweep hop.json --shard 4/4 -o 4.csv " + options + "; pmsim merge ?.csv"),
                               {"4.csv", "another sweep"}));
    }
    EXPECT_TRUE(is_refused(shell("pmsim run hop.json -o trace.csv; pmsim merge trace.csv"), {"output of a sweep"}));
    EXPECT_TRUE(is_refused(shell("pmsim merge all.csv -o all.csv"), {"one of the inputs"}));
}

TEST_F(Merge, KeepsTheObserversRowsTogether) {
    sweep_in_four("--observe --vary network.latency=0:0.05:0.01", "csv");
    EXPECT_EQ(output_of("pmsim merge ?.csv"), files().read("all.csv"));
    EXPECT_TRUE(is_refused(shell("sed -i '$d' 2.csv; pmsim merge ?.csv"), {"2.csv", "missing", "combination 6"}));
}

TEST_F(Merge, JoinsTheResultsOfGnuParallel) {
    if (shell("parallel --version | grep -q GNU").status != 0) GTEST_SKIP() << "GNU parallel is not installed";
    const std::string sweep = std::string("pmsim sweep hop.json ") + rates;
    output_of("HOME=$PWD parallel --sshlogin : --jobs 1 --workdir . --results shards/{}.rows " + sweep +
              " --shard {}/4 ::: 1 2 3 4");
    EXPECT_EQ(output_of("pmsim merge shards/*.rows"), output_of(sweep));
}

TEST_F(Merge, JoinsTheTasksOfTheSlurmScript) {
    output_of(std::string("for i in 1 2 3 2; do SLURM_ARRAY_TASK_ID=$i tools/slurm-array 'my shards' 3 hop.json ") +
              rates + "; done");
    EXPECT_EQ(output_of("pmsim merge my\\ shards/*"), output_of(std::string("pmsim sweep hop.json ") + rates));
}

}  // namespace
}  // namespace pmsim::test
