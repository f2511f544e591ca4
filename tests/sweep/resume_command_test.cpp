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

TEST_F(Resume, KeepsNoStaleRowAfterAnEditThatChangesFewRows) {
    // Only the fourth row meets the ceiling, and it is none of those that are run again as a sample.
    const std::string sweep = "pmsim sweep hop.json --vary player.feet.0=0:700:100 --resume -o ";
    const std::string ceiling =
        R"( --set 'brushes=[{"name": "floor", "mins": [-512, -512, -64], "maxs": [512, 512, 0]},)"
        R"( {"mins": [290, -9, 80], "maxs": [310, 9, 90]}]')";
    for (const std::string name : {"t.csv", "t.jsonl"}) {
        output_of(sweep + name + "; sed -i '$d' " + name);
        EXPECT_TRUE(is_refused(shell(sweep + name + ceiling), {name, "another sweep", "fingerprint"}));
        make_old(name);
        const std::string before = files().read(name);
        EXPECT_TRUE(is_refused(shell(sweep + name + ceiling), {name, "another sweep", "where this one has"}));
        EXPECT_EQ(files().read(name), before);
    }
}

TEST_F(Resume, GoesOnFromAFileOfRelease1) {
    for (const std::string options : {"--vary fps_max=50,0,100 -o t.csv", "--vary fps_max=50,0,100 -o t.jsonl",
                                      "--observe --vary network.latency=0,0.01 -o t.csv"}) {
        const std::string name = options.substr(options.rfind(' ') + 1);
        const std::string sweep = "pmsim sweep hop.json " + options;
        const int status = shell(sweep).status;
        const std::string whole = files().read(name);
        make_old(name);
        const std::string old = files().read(name);
        for (const std::size_t cut : {old.find('\n'), old.find('\n') + 1, old.size() - 9, old.size()}) {
            files().write(name, old.substr(0, cut));
            EXPECT_EQ(shell(sweep + " --resume").status, status);
            EXPECT_EQ(files().read(name), whole) << options << cut;
        }
    }
}

TEST_F(Resume, ReadsBackAValueThatLooksGuarded) {
    const std::string sweep = R"(pmsim sweep hop.json --vary "description='=a,=b,\"1.0\",c" -o t.csv)";
    output_of(sweep + "; cp t.csv whole; sed -i '$d' t.csv; " + sweep + " --resume; cmp t.csv whole");
    make_old("t.csv");
    output_of("sed -i \"s/^''/'/\" t.csv; " + sweep + " --resume; cmp t.csv whole");
}

TEST_F(Resume, RefusesADoubledRow) {
    for (const std::string options : {"--vary fps_max=10:90:10", "--observe --vary network.seed=1:9:1"}) {
        const std::string sweep = "pmsim sweep hop.json -o t.csv " + options;
        output_of(sweep + "; sed -Ei '0,/,4,9,s/{/,4,9,s/p}' t.csv");
        EXPECT_TRUE(is_refused(shell(sweep + " --resume"), {"t.csv", "line"})) << options;
    }
}

TEST_F(Resume, NeedsAFileOfLines) {
    EXPECT_TRUE(is_refused(shell("pmsim sweep hop.json --vary fps_max=9 --resume"), {"-o"}));
    EXPECT_TRUE(is_refused(shell("pmsim sweep hop.json --vary fps_max=9 --resume -o t.json"), {"JSON Lines"}));
}

}  // namespace
}  // namespace pmsim::test
