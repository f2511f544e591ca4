#include "workspace.hpp"

namespace pmsim::test {
namespace {

using SweepMachine = HopWorkspace;

TEST_F(SweepMachine, RefusesThreadsThatCannotStart) {
    // Each thread asks for a stack of this size, so 128 of them fit in no address space.
    const std::string limited = "ulimit -s 2147483648 || exit 77; ";
    if (shell(limited + "pmsim --version").status != 0) GTEST_SKIP() << "the program cannot run with such a stack";
    for (const std::string command :
         {"sweep hop.json --vary params.height=1:200:1 -o t.csv",
          "solve hop.json --vary params.height=0:9 --where 'z > 50' -o t.csv",
          "optimize hop.json --maximize x --evaluations 999 -o t.json", "test hop.json scenarios"}) {
        files().write("t.csv", "kept");
        EXPECT_TRUE(is_refused(shell(limited + "pmsim " + command + " --jobs 128"), {"--jobs", "cannot start"}));
        EXPECT_EQ(files().read("t.csv"), "kept");
    }
    EXPECT_EQ(output_of(limited + "pmsim sweep hop.json --vary params.height=1:9:1"),
              output_of("pmsim sweep hop.json --vary params.height=1:9:1"));
}

TEST_F(SweepMachine, FollowsALinkToAFileThatIsNotThereYet) {
    for (const std::string command : {"pmsim run hop.json", "pmsim sweep hop.json --vary fps_max=50"}) {
        output_of("rm -rf a b; mkdir a b; ln -s ../b/next a/link; ln -s t.csv b/next; " + command +
                  " -o a/link; test -L a/link; test -L b/next");
        EXPECT_EQ(files().read("b/t.csv"), output_of(command));
        EXPECT_TRUE(is_refused(shell("ln -s loop a/loop; " + command + " -o a/loop"), {"a/loop", "cannot write"}));
        EXPECT_TRUE(is_refused(shell("ln -s no/file a/far; " + command + " -o a/far"), {"a/far", "cannot write"}));
    }
}

TEST_F(SweepMachine, KeepsOthersFromTheFileThatASweepIsWriting) {
    const std::string sweep = "pmsim sweep hop.json --vary params.height=1:9:1 --jobs 1";
    // The first sweep stalls at a pipe until the others have tried.
    const Outcome outcome = shell(
        "mkdir d; mkfifo d/5.csv.part; " + sweep + " -o t.csv --traces d &\n" +
        "until [ -e d/4.csv ]; do kill -0 $! || exit; sleep 0.01; done\n" + sweep + " -o t.csv; echo $?; " + sweep +
        " -o t.csv --resume; echo $?; pmsim run hop.json -o t.csv; echo $?; cat d/5.csv.part >/dev/null; wait $!");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, "2\n2\n2\n");
    EXPECT_THAT(outcome.err, testing::HasSubstr("t.csv: another command is writing this file"));
    EXPECT_EQ(files().read("t.csv"), output_of(sweep));
}

TEST_F(SweepMachine, MergesMoreShardsThanItMayOpen) {
    output_of(R"(pmsim sweep hop.json --vary params.height=1:60:1 -o all.csv; mkdir d
                 awk 'NR == 1 {head = $0; next} {print head "\n" $0 > ("d/" NR ".csv")}' all.csv)");
    EXPECT_EQ(output_of("ulimit -n 24; pmsim merge d/*"), files().read("all.csv"));
}

TEST_F(SweepMachine, GivesASlurmTaskTheCpusThatItWasGranted) {
    const std::string task = " PMSIM=echo SLURM_ARRAY_TASK_ID=2 tools/slurm-array d 1500 hop.json --vary fps_max=9";
    const auto line = [](const std::string& shard, const std::string& jobs) {
        return "sweep hop.json --vary fps_max=9 --shard " + shard + "/1500 " + jobs + "--resume -o d/shard-" + shard +
               ".csv\n";
    };
    const std::string bare = "unset ${!SLURM_@}; ";
    EXPECT_EQ(output_of(bare + task), line("2", ""));
    EXPECT_EQ(output_of(bare + "SLURM_CPUS_ON_NODE=64" + task), line("2", "--jobs 64 "));
    EXPECT_EQ(output_of(bare + "SLURM_CPUS_ON_NODE=64 SLURM_CPUS_PER_TASK=4" + task), line("2", "--jobs 4 "));
    EXPECT_EQ(output_of(bare + "SHARD_OFFSET=1000" + task), line("1002", ""));
}

}  // namespace
}  // namespace pmsim::test
