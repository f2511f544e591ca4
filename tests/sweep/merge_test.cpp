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
        sweep_in_four(
            R"(--vary fps_max=0,0.5,72 --vary 'description="a,\n\"b",=1,"007"' --vary player.ducked=false,null --vary 'player.velocity=[1,0,0]')",
            format);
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
    sweep_in_four(rates, "csv");
    EXPECT_TRUE(is_refused(shell("truncate -s -2 2.csv; pmsim merge ?.csv"), {"2.csv", "line 4", "cut short"}));
}

TEST_F(Merge, NamesDoubledRows) {
    sweep_in_four(rates, "csv");
    EXPECT_TRUE(
        is_refused(shell("cp 2.csv again; pmsim merge ?.csv again"), {"doubled combinations 2, 6, 10", "again"}));
    EXPECT_TRUE(is_refused(shell("sed -i 3p 4.csv; pmsim merge ?.csv"), {"doubled combination 8", "line 4"}));
}

TEST_F(Merge, RefusesWhatIsNotOfTheSameSweep) {
    sweep_in_four(rates, "csv");
    for (const std::string options : {"--vary player.yaw=10:130:10", "--vary fps_max=10:140:10"}) {
        EXPECT_TRUE(is_refused(shell("pmsim sweep hop.json --shard 4/4 -o 4.csv " + options + "; pmsim merge ?.csv"),
                               {"4.csv", "another sweep"}));
    }
    EXPECT_TRUE(is_refused(shell("pmsim run hop.json -o trace.csv; pmsim merge trace.csv"), {"output of a sweep"}));
    EXPECT_TRUE(is_refused(shell("pmsim merge all.csv -o all.csv"), {"one of the inputs"}));
}

TEST_F(Merge, RefusesAShardWhoseCvarWonOverAScriptsLoadCommand) {
    write("s.hltas", "version 1\nload_command sv_gravity 100\nframes\n----------|------|------|0.01|-|-|5\n");
    write("s.json", R"({"hltas": "s.hltas", "player": {"origin": [0, 0, 99]}, "cvars": {"sv_gravity": 300}})");
    const std::string sweep = "pmsim sweep s.json --vary player.yaw=1,2 ";
    output_of(sweep + "--shard 1/2 -o 1.csv; " + sweep + "--shard 2/2 -o 2.csv --set cvars.sv_gravity=300");
    EXPECT_TRUE(is_refused(shell("pmsim merge 1.csv 2.csv"), {"fingerprint"}));
}

TEST_F(Merge, RefusesShardsThatRanAnythingElse) {
    const std::string grid = " --vary fps_max=50,100 --vary params.height=0,1";
    output_of("sed s/512/500/ hop.json >edited.json; pmsim sweep hop.json --shard 1/2 -o 1.csv" + grid);
    for (const std::string& other : std::vector<std::string>{
             "hop.json --vary fps_max=50,125 --vary params.height=0,1",
             "hop.json --vary params.height=0,1 --vary fps_max=50,100", "hop.json --set cvars.sv_gravity=799" + grid,
             "hop.json --measure rise=z" + grid, "edited.json" + grid}) {
        for (const std::string name : {"2.csv", "2.json", "2.jsonl"}) {
            output_of("pmsim sweep --shard 2/2 -o " + name + " " + other);
            EXPECT_TRUE(is_refused(shell("pmsim merge 1.csv " + name), {name, "another sweep", "fingerprint"}))
                << other;
        }
    }
    EXPECT_TRUE(is_refused(shell("tail -n +2 2.csv | cat 1.csv - | pmsim merge -"), {"line 4", "another sweep"}));
}

TEST_F(Merge, TakesShardsOfRelease1UnlessTheyMakeNoGrid) {
    sweep_in_four("--vary fps_max=50,100 --vary params.height=0:3:1", "csv");
    output_of("cp 4.csv new");
    make_old("*.csv");
    EXPECT_EQ(output_of("pmsim merge ?.csv 2>&1"), files().read("all.csv"));

    const Outcome mixed = shell("pmsim merge new [123].csv");
    EXPECT_EQ(mixed.out, files().read("all.csv"));
    EXPECT_THAT(mixed.err, testing::HasSubstr("1.csv: it has no fingerprint"));

    for (const std::string grid :
         {"--vary fps_max=50,125 --vary params.height=0:3:1", "--vary params.height=0:3:1 --vary fps_max=50,100"}) {
        output_of("pmsim sweep hop.json --shard 2/4 -o 2.csv " + grid);
        make_old("2.csv");
        EXPECT_TRUE(is_refused(shell("pmsim merge ?.csv"), {"another sweep", "no one grid"})) << grid;
    }
}

TEST_F(Merge, TakesWhatPandasSavedAsTheCleanFile) {
    std::filesystem::create_directory_symlink(source_path("tests/faults/checking"), path("in"));
    const std::string merged = output_of("pmsim merge in/shard1.csv in/shard2-pandas-index.csv");
    EXPECT_THAT(merged, testing::StartsWith("params.gap,engine,frames,"));
    EXPECT_THAT(merged, testing::HasSubstr("\n240,source,151,2.264999949373305,224.41875,0,-101.96356,"));
    EXPECT_EQ(output_of("pmsim merge in/shard2-pandas-index.csv in/shard1.csv"), merged);
    EXPECT_EQ(output_of("pmsim merge in/sweep-pandas-index.csv"), merged);
    EXPECT_EQ(output_of("cut -d, -f2- in/sweep-pandas-index.csv | pmsim merge -"), merged);
}

TEST_F(Merge, PutsSortedRowsAndMovedColumnsBackAndSoDoesView) {
    sweep_in_four(
        "--vary engine=source,goldsrc,cs16 --vary params.height=9,0 --vary player.yaw=0,5 --measure 'up=max(z)' --set "
        "measure.rise=null",
        "csv");
    const std::string picture = output_of("pmsim view - -o - <all.csv | cksum");
    for (const std::string change : {
             "{ IFS= read -r head; echo $head; sort; }",
             R"(awk -F, '{for (i = NF; i > 1; --i) printf "%s,", $i; print $1}')",
             R"(awk -F, -v OFS=, '{kept = $1; $1 = $3; $3 = kept; print}')",
             R"(awk -F, -v OFS=, '{kept = $1; $1 = $(NF - 6); $(NF - 6) = kept; print}')",
             R"(awk '{print (NR == 1 ? "" : NR - 2) "," $0}')",
             R"(awk '{print (NR == 1 ? "index" : NR - 2) "," $0}')",
             "sed 's/$/,/'",
         }) {
        output_of("for name in all 1 2 3 4; do cat $name.csv | " + change + " >$name.moved; done");
        for (const std::string inputs : {"all.moved", "?.moved", "1.moved [234].csv"})
            EXPECT_EQ(output_of("pmsim merge " + inputs), files().read("all.csv")) << change;
        EXPECT_EQ(output_of("pmsim view - -o - <all.moved | cksum"), picture) << change;
    }
}

TEST_F(Merge, KeepsARenamedAxisAndSoDoesView) {
    output_of("pmsim sweep hop.json --vary params.height=9,0 --vary player.yaw=0,5 | sed s/params.height/drop/ >t.csv");
    EXPECT_EQ(output_of("pmsim merge t.csv"), files().read("t.csv"));
    output_of(
        "pmsim sweep hop.json --vary params.height=9,0 --measure stop=z -o m.csv; pmsim merge m.csv | cmp - m.csv");
    EXPECT_THAT(output_of("pmsim view t.csv -o t.svg; cat t.svg"), testing::HasSubstr("A sweep of drop, player.yaw"));
}

TEST_F(Merge, KeepsTheObserversRowsTogether) {
    sweep_in_four("--observe --vary network.latency=0:0.05:0.01", "csv");
    EXPECT_EQ(output_of("pmsim merge ?.csv"), files().read("all.csv"));
    output_of("for name in all 1; do (head -1 $name.csv; tail -n +2 $name.csv | tac) >$name.moved; done");
    EXPECT_EQ(output_of("pmsim merge 1.moved [234].csv"), files().read("all.csv"));
    EXPECT_EQ(output_of("pmsim merge all.moved"), files().read("all.csv"));
    output_of("cmp <(pmsim view - -o - <all.moved) <(pmsim view - -o - <all.csv)");
    EXPECT_TRUE(is_refused(shell("sed -i '$d' 2.csv; pmsim merge ?.csv"), {"2.csv", "missing", "combination 6"}));
}

TEST_F(Merge, JoinsTheResultsOfGnuParallel) {
    if (shell("parallel --version | grep -q GNU").status != 0) GTEST_SKIP() << "GNU parallel is not installed";
    const std::string sweep = std::string("pmsim sweep hop.json --measure 'high=z>30' ") + rates;
    output_of("HOME=$PWD parallel -q --sshlogin : --jobs 1 --workdir . --results shards/{}.rows " + sweep +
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
