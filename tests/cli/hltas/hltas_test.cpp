#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/program.hpp"

namespace pmsim::test {
namespace {

using testing::EndsWith;
using testing::HasSubstr;

const std::string walk = "version 1\nframes\n----------|f-----|------|0.010000001|90|-|50\n";

TEST(ScriptCli, AScriptRunsAloneOnAFloorHoweverItWasSaved) {
    const Scratch scratch;
    scratch.write("walk.hltas", walk);
    scratch.write("my \"é\".HLTAS",
                  "\xEF\xBB\xBFversion 1\r\n\r\nframes\r\n\t----------|f-----|------|0.010000001|90|-|50 ");
    const Outcome plain = run_pmsim({"run", scratch.path("walk.hltas"), "--columns", "frame,z,vy,ground"});
    EXPECT_THAT(plain.out, EndsWith("\n50,36.03125,320,floor\n"));
    EXPECT_EQ(plain.err, "");
    EXPECT_EQ(run_pmsim({"run", scratch.path("my \"é\".HLTAS"), "--columns", "frame,z,vy,ground"}).out, plain.out);
}

TEST(ScriptCli, AMapReplacesTheFloorAndGivesTheStart) {
    const Scratch scratch;
    scratch.write("walk.hltas", walk);
    scratch.write("void.map", R"({ "classname" "worldspawn" } { "classname" "info_player_start" "origin" "7 0 40" })");
    const Outcome outcome = run_shell("pmsim run walk.hltas --set map=void.map --columns x,onground", scratch.folder());
    EXPECT_THAT(outcome.out, HasSubstr("x,onground\n7,0\n")) << outcome.err;
    EXPECT_THAT(outcome.out, EndsWith(",0\n"));
}

TEST(ScriptCli, FaultsNameTheScriptAndItsLine) {
    const Scratch scratch;
    scratch.write("bad.hltas", walk + "seed\n");
    scratch.write("walk.hltas", walk);
    scratch.write("bad.json", R"({"hltas": "bad.hltas"})");
    const auto run = [&](const std::string& arguments) { return run_shell("pmsim " + arguments, scratch.folder()); };
    EXPECT_TRUE(is_refused(run("validate bad.hltas"), {"bad.hltas: line 4: expected"}));
    EXPECT_TRUE(is_refused(run("run bad.json"), {"bad.json", "bad.hltas: line 4"}));
    EXPECT_TRUE(is_refused(run("run missing.hltas"), {"missing.hltas", "cannot read"}));
    EXPECT_TRUE(is_refused(run("run walk.hltas --set engine=source"), {"GoldSrc"}));
    EXPECT_TRUE(is_refused(run("run walk.hltas --set usercmds=[]"), {"only one of"}));
    EXPECT_TRUE(is_refused(run("run walk.hltas -o walk.hltas"), {"walk.hltas"}));
}

TEST(ScriptCli, AFrameRateDrawsAWarning) {
    const Scratch scratch;
    const Outcome outcome = run_pmsim({"run", scratch.write("walk.hltas", walk), "--summary", "--set", "fps_max=100"});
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

}  // namespace
}  // namespace pmsim::test
