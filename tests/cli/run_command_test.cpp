#include <unistd.h>

#include "support/jump_workspace.hpp"

namespace pmsim::test {
namespace {

using RunCommand = JumpWorkspace;

TEST(CommandsThatPlay, RefuseAScenarioWithNoInput) {
    for (const char* command : {"run", "test", "jumps", "observe", "validate"})
        EXPECT_TRUE(is_refused(run_pmsim({command, "-"}, "{}"), {"expected the key 'usercmds'"})) << command;
    const Scratch scratch;
    EXPECT_TRUE(
        is_refused(run_pmsim({"view", "-", "-o", scratch.path("a.svg")}, "{}"), {"nothing to draw", "'usercmds'"}));
}

TEST_F(RunCommand, TheFormatIsTheOptionThenTheExtensionThenCsv) {
    EXPECT_THAT(out("pmsim run jump.json"), StartsWith("frame,time,x,y,z,vx,vy,vz,speed,"));
    EXPECT_THAT(out("pmsim run jump.json -o t.JSON && cat t.JSON"),
                StartsWith("{\"version\": 1, \"engine\": \"goldsrc\", \"frames\": [\n{\"frame\": 0, "));
    EXPECT_THAT(out("pmsim run jump.json -o t.csv --format jsonl && cat t.csv"), StartsWith(R"({"frame": 0, )"));
    EXPECT_EQ(out("pmsim run jump.json -o t.txt && cat t.txt"), out("pmsim run - <jump.json"));
    EXPECT_TRUE(is_refused(shell("pmsim run jump.json --format xml"), {"csv, json or jsonl"}));
}

TEST_F(RunCommand, ColumnsAndEveryThinTheTrace) {
    EXPECT_EQ(out("pmsim run jump.json --columns Time,frame,buttons --every 10 --set fps_max=50"),
              "time,frame,buttons\n0,0,\n0.2,10,forward\n0.4,20,forward\n");
    EXPECT_TRUE(is_refused(shell("pmsim run jump.json --columns sped"), {"did you mean 'speed'"}));
    EXPECT_TRUE(is_refused(shell("pmsim run jump.json --every 0"), {"--every"}));
    EXPECT_TRUE(is_refused(shell("pmsim run jump.json --set cvars.sv_gravty=1"), {"did you mean 'sv_gravity'"}));
}

TEST_F(RunCommand, ACountIsAWholeNumberHoweverItIsSpelt) {
    const std::string command = "pmsim run jump.json --columns frame --every=";
    for (const char* ten : {"010", "+10", "10.0", "1e1"}) EXPECT_EQ(out(command + ten), "frame\n0\n10\n20\n") << ten;
    for (const char* other : {"-1", "inf", "1.5", "18446744073709551616", "1e30", "nan", "10k"})
        EXPECT_TRUE(is_refused(shell(command + other), {"--every: expected a whole number from 1 up", other}));
}

TEST_F(RunCommand, ASummaryIsOneObjectWithItsMeasures) {
    EXPECT_THAT(out("pmsim run jump.json --summary --measure 'aloft=count(not onground)'"),
                AllOf(StartsWith(R"({"frames": 20, "time": 0.2, )"), HasSubstr(R"("jump_count": 1,)"),
                      HasSubstr("\"aloft\": 20, \"timeouts\": 0,"), EndsWith("\"changelevel_count\": 0}\n")));
}

TEST_F(RunCommand, OnlyCheckTurnsAFailedExpectationIntoStatus1) {
    write("jump.json", jump_with(R"("expect": ["onground"])"));
    EXPECT_THAT(out("pmsim run jump.json --summary"), HasSubstr(R"("passed": 0)"));
    const Outcome checked = shell("pmsim run jump.json --check");
    EXPECT_EQ(checked.status, 1);
    EXPECT_THAT(checked.err, HasSubstr("expected onground, found 0 at frame 20"));
    EXPECT_EQ(checked.out, out("pmsim run jump.json"));
}

TEST_F(RunCommand, ACheckOfNothingIsNoPass) {
    EXPECT_TRUE(is_refused(shell("pmsim run jump.json --check"), {"jump.json", "nothing to check"}));
}

TEST_F(RunCommand, NoOptionIsIgnoredInSilence) {
    for (const auto& [options, words] :
         {std::pair<std::string, std::string>{"--summary --columns x", "--columns has no effect"},
          {"--explain 1 --every 2", "--every has no effect"},
          {"--measure 'top=max(z)'", "without --summary"},
          {"--summary --format csv", "writes JSON"},
          {"--summary -o s.csv", "writes JSON"},
          {"--emit-usercmds x.csv", "a scenario in JSON"},
          {"--set fps_max=50 --set frametime=0.01", "fps_max has no effect beside"}}) {
        const Outcome outcome = shell("pmsim run jump.json " + options);
        EXPECT_EQ(outcome.status, 0);
        EXPECT_THAT(outcome.err, HasSubstr(words));
    }
    EXPECT_EQ(shell("pmsim run jump.json --summary --measure top=z -o s.json --emit-usercmds e.json").err, "");
}

TEST_F(RunCommand, NorIsOneInTheOtherCommands) {
    write("s.hltas", "version 1\nframes\n----------|f-----|------|0.01|0|-|5|bxt_setpos 0 0 99\n");
    for (const auto& [command, words] : std::vector<std::pair<std::string, std::string>>{
             {"sweep s.hltas --vary player.yaw=0,90", "player.yaw has no effect, since the start of s.hltas"},
             {"sweep s.hltas --vary player.feet.0=0,90", "player.feet has no effect"},
             {"sweep jump.json --vary network.latency=0.1,0.2", "without --observe"},
             {"sweep jump.json --set fps_max=30 --vary frametime=0.01", "--set fps_max has no effect beside --vary"},
             {"optimize s.hltas --maximize x --evaluations 5 --set player.longjump=true -o o.hltas", "cannot hold"}})
        EXPECT_THAT(shell("pmsim " + command).err, HasSubstr(words));
}

TEST_F(RunCommand, AGitLfsPointerIsNamed) {
    for (const std::string name : {"m.bsp", "m.map", "s.json", "t.csv"})
        write(name, "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12345\n");
    for (const std::string command :
         {"run jump.json --set map=m.bsp", "validate m.map", "run s.json", "diff t.csv t.csv"})
        EXPECT_TRUE(is_refused(shell("pmsim " + command), {"Git LFS pointer"})) << command;
}

TEST_F(RunCommand, NoOutputMayReplaceAnInput) {
    ASSERT_EQ(shell("ln -s jump.json link.json").status, 0);
    for (const std::string arguments : {"jump.json -o ./jump.json", "jump.json -o link.json",
                                        "- -o jump.json <jump.json", "jump.json --emit-usercmds jump.json"}) {
        EXPECT_TRUE(is_refused(shell("pmsim run " + arguments), {"one of the inputs"})) << arguments;
    }
    EXPECT_EQ(read("jump.json"), jump_with());
}

/// Each ends a run early, and must leave the folder as it was.
class RunFault : public JumpWorkspace {
protected:
    RunFault() {
        write("long.json", R"({"usercmds": [{"frames": 4000000000}]})");
        write("t.csv", "old");
    }

    void TearDown() override {
        EXPECT_EQ(read("t.csv"), "old");
        EXPECT_EQ(out("ls -A"), "jump.json\nlong.json\nt.csv\n");
    }
};

TEST_F(RunFault, BadInput) {
    EXPECT_TRUE(is_refused(shell("pmsim run jump.json -o t.csv --set fps_max=0"), {"fps_max"}));
}

TEST_F(RunFault, AFailureAtTheEndOfTheRun) {
    EXPECT_TRUE(
        is_refused(shell("pmsim run jump.json -o t.csv --emit-usercmds e.json --explain 21:22"), {"ends at frame 20"}));
}

TEST_F(RunFault, AFullDisk) {
    EXPECT_TRUE(
        is_refused(shell("ulimit -f 8; pmsim run long.json -o t.csv"), {"t.csv", "cannot write it", "too large"}));
    if (!std::filesystem::exists("/dev/full")) GTEST_SKIP() << "this system has no /dev/full";
    EXPECT_TRUE(is_refused(shell("pmsim run jump.json >/dev/full"), {"standard output", "No space left"}));
}

TEST_F(RunFault, AMissingFolder) {
    EXPECT_TRUE(is_refused(shell("pmsim run jump.json -o none/t.csv"), {"none/t.csv", "No such file"}));
    EXPECT_TRUE(
        is_refused(shell("pmsim run jump.json -o t.csv --emit-usercmds t.csv/e"), {"t.csv/e", "Not a directory"}));
}

TEST_F(RunFault, AnUnwritableFolder) {
    if (geteuid() == 0) GTEST_SKIP() << "root may write to any folder";
    EXPECT_TRUE(
        is_refused(shell("chmod a-w .; trap 'chmod u+w .' EXIT; pmsim run jump.json -o t.csv"), {"t.csv", "denied"}));
}

TEST_F(RunFault, AClosedPipeIsAQuietEnd) {
    const Outcome outcome = shell("pmsim run long.json --columns frame --emit-usercmds jump.json | head -n 2");
    EXPECT_EQ(outcome.out, "frame\n0\n");
    EXPECT_EQ(read("jump.json"), jump_with());
    EXPECT_EQ(outcome.err, "");
}

TEST_F(RunFault, AnInterruptIsStatus130) {
    const Outcome outcome = shell(R"(pmsim run long.json -o t.csv &
                                  while kill -0 $! && ! compgen -G '.pmsim-*' >/dev/null; do sleep 0.01; done
                                  kill -INT $!; wait $!)");
    EXPECT_EQ(outcome.status, 130);
    EXPECT_EQ(outcome.err, "");
}

}  // namespace
}  // namespace pmsim::test
