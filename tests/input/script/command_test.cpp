#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/program.hpp"

namespace pmsim::test {
namespace {

using testing::EndsWith;
using testing::HasSubstr;

const std::string walking_script = "version 1\nframes\n----------|f-----|------|0.010000001|90|-|50\n";

TEST(ScriptCli, AScriptRunsAloneOnAFloorHoweverItWasSaved) {
    const Scratch scratch;
    scratch.write("walk.hltas", walking_script);
    scratch.write("my \"é\".HLTAS",
                  "\xEF\xBB\xBFversion 1\r\n\r\nframes\r\n\t----------|f-----|------|0.010000001|90|-|50 ");
    const Outcome plain = run_pmsim({"run", scratch.path("walk.hltas"), "--columns", "frame,z,vy,ground"});
    EXPECT_THAT(plain.out, EndsWith("\n50,36.03125,320,floor\n"));
    EXPECT_EQ(plain.err, "");
    EXPECT_EQ(run_pmsim({"run", scratch.path("my \"é\".HLTAS"), "--columns", "frame,z,vy,ground"}).out, plain.out);
}

TEST(ScriptCli, AMapReplacesTheFloorAndGivesTheStart) {
    const Scratch scratch;
    scratch.write("walk.hltas", walking_script);
    scratch.write("void.map", R"({ "classname" "worldspawn" } { "classname" "info_player_start" "origin" "7 0 40" })");
    const Outcome outcome = run_shell("pmsim run walk.hltas --set map=void.map --columns x,onground", scratch.folder());
    EXPECT_THAT(outcome.out, HasSubstr("x,onground\n7,0\n")) << outcome.err;
    EXPECT_THAT(outcome.out, EndsWith(",0\n"));
}

TEST(ScriptCli, FaultsNameTheScriptAndItsLine) {
    const Scratch scratch;
    scratch.write("bad.hltas", walking_script + "seed\n");
    scratch.write("walk.hltas", walking_script);
    scratch.write("bad.json", R"({"hltas": "bad.hltas"})");
    const auto run = [&](const std::string& arguments) { return run_shell("pmsim " + arguments, scratch.folder()); };
    EXPECT_TRUE(is_refused(run("validate bad.hltas"), {"bad.hltas: line 4: expected"}));
    EXPECT_TRUE(is_refused(run("run bad.json"), {"bad.json", "bad.hltas: line 4"}));
    EXPECT_TRUE(is_refused(run("run missing.hltas"), {"missing.hltas", "cannot read"}));
    EXPECT_TRUE(is_refused(run("run walk.hltas --set engine=source"), {"GoldSrc"}));
    EXPECT_TRUE(is_refused(run("run walk.hltas --set usercmds=[]"), {"only one of"}));
    EXPECT_TRUE(is_refused(run("run walk.hltas -o walk.hltas"), {"walk.hltas"}));
}

TEST(ScriptCli, AFrameRateInTheScenarioDrawsAWarning) {
    const Scratch scratch;
    scratch.write("walk.hltas", walking_script);
    const Outcome outcome =
        run_pmsim({"run", scratch.write("walk.json", R"({"hltas": "walk.hltas", "fps_max": 100})"), "--summary"});
    EXPECT_THAT(outcome.err, HasSubstr("fps_max has no effect"));
    EXPECT_EQ(outcome.status, 0);
}

TEST(ScriptCli, EmittedSegmentsReplayAScriptWithItsCvarsAndInstantFrames) {
    for (const std::string name : {"console_cvars", "ducktap_0ms_delayed", "frame_times", "json_vectorial_ducktap"}) {
        const Scratch scratch;
        const std::string file = shell_word(source_path("tests/conformance/hltas/" + name + ".json").string());
        const Outcome outcome =
            run_shell("pmsim run " + file +
                          " -o a.csv --emit-usercmds plain.json && "
                          "pmsim run plain.json | pmsim diff a.csv - --columns x,y,z,vx,vy,vz,yaw,msec",
                      scratch.folder());
        EXPECT_EQ(outcome.status, 0) << name << outcome.out << outcome.err;
    }
}

TEST(ScriptCli, TheCommandLineWinsOverTheLoadCommandAndThatOverTheScenario) {
    const Scratch scratch;
    scratch.write(
        "fall.hltas",
        "version 1\nload_command sv_gravity 100;sv_maxspeed 10\nframes\n----------|f-----|------|0.010000001|0|-|1\n");
    scratch.write("fall.json",
                  R"({"hltas": "fall.hltas", "cvars": {"sv_gravity": 300}, "player": {"velocity": [0, 0, 9]}})");
    const auto ends = [&](const std::string& arguments) {
        return run_shell("pmsim " + arguments + R"( | grep -o '"vz": [0-9]*' | tr -dc '0-9 ')", scratch.folder()).out;
    };
    EXPECT_EQ(ends("run fall.json --summary"), " 8");
    EXPECT_EQ(ends("sweep fall.json --vary cvars.SV_Gravity=200,400 --format jsonl"), " 7 5");
    EXPECT_THAT(
        run_shell("pmsim run fall.hltas --set cvars.sv_maxspeed=20 --columns forwardmove", scratch.folder()).out,
        EndsWith("\n20\n"));
}

TEST(ScriptCli, EmittedSegmentsPlaceThePlayerAsTheScriptDoes) {
    const Scratch scratch;
    scratch.write("put.hltas", walking_script +
                                   "s03-j-----|------|------|0.0033|0|-|3|bxt_setpos 5 6 70.1;bxt_ch_set_vel 9 0 -1\n"
                                   "----------|f-----|j-----|0.01|0|-|200|bxt_autojump 1\n");
    const auto hash = [&](const std::string& arguments) {
        return run_shell("pmsim run " + arguments + " --summary | grep -o '\"hash.*'", scratch.folder()).out;
    };
    const std::string original = hash("put.hltas --emit-usercmds plain.json");
    EXPECT_THAT(original, HasSubstr("hash"));
    EXPECT_EQ(hash("plain.json"), original);
    EXPECT_THAT(scratch.read("plain.json"), HasSubstr(R"("origin": [5, 6, 70.1], "velocity": [9, 0, -1])"));
}

}  // namespace
}  // namespace pmsim::test
