#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/jump_workspace.hpp"

namespace pmsim::test {
namespace {

/// Its bulks are lines 5, 6, 7 and 10.
const std::string odd_script =
    "\xEF\xBB\xBFversion 1\r\nunknown property\r\nframes\r\n// up to speed\r\n"
    "----------|f-----|------|0.0100000010|0.0|-|30|echo  a\r\n"
    "s03-------|------|------|0.010000001|20.0|-|60\r\n"
    "s03-j-----|------|------|0.010000001|45|-|50\r\n\r\n"
    "  //the end\r\n----------|f-----|------|0.0000000001|90.00|-|0";

class ScriptEditing : public JumpWorkspace {
protected:
    ScriptEditing() { write("run.hltas", odd_script); }
};

TEST_F(ScriptEditing, ALineIsReachedByItsNumberInTheFile) {
    EXPECT_EQ(out("pmsim run run.hltas --columns line | uniq -c | tr -s ' '"),
              " 1 line\n 1 0\n 30 5\n 60 6\n 50 7\n 1 10\n");
    EXPECT_EQ(
        out("pmsim run run.hltas --set line.7.yaw=10 --set line.5.frames=20 --set line.5.pitch=5 --set "
            "line.6.frametime=0.004"),
        out(R"(sed 's/|45|/|10|/; s/|-|30|/|5|20|/; s/0.010000001|20.0/0.004|20/' run.hltas >other.hltas; pmsim run other.hltas)"));
    EXPECT_EQ(out("pmsim solve run.hltas --vary line.6.frames=1:99 --where 'frame > 170'"), "from,to\n90,99\n");
    for (const std::string line : {"4", "8", "0", "99", "x"})
        EXPECT_TRUE(
            is_refused(shell("pmsim run run.hltas --set line." + line + ".yaw=1"), {"line." + line, "frame bulk"}));
    EXPECT_TRUE(is_refused(shell("pmsim run run.hltas --set line.5.yw=1"), {"'yaw'"}));
    EXPECT_TRUE(is_refused(shell("pmsim run jump.json --set line.1.yaw=1"), {"usercmds.N"}));
}

TEST_F(ScriptEditing, AFrameRateScalesEveryBulkButThoseOf0Ms) {
    EXPECT_EQ(out("pmsim run run.hltas --set fps_max=250 --columns line,msec | uniq -c | tr -s ' ' | tail -4"),
              " 75 5,4\n 150 6,4\n 125 7,4\n 1 10,0\n");
    EXPECT_EQ(out("pmsim run run.hltas --set frametime=0.01"), out("pmsim run run.hltas"));
    // 30, 90 and 140 hundredths of a second are nearest to 10, 30 and 46 frames.
    EXPECT_EQ(out("pmsim run run.hltas --set fps_max=33 --columns line | uniq -c | tr -s ' ' | tail -4"),
              " 10 5\n 20 6\n 16 7\n 1 10\n");
}

TEST_F(ScriptEditing, OptimizeLeavesEveryOtherLineItsBytes) {
    const std::string figures =
        out("pmsim optimize run.hltas --lines 6:7 --maximize x --where 'frame <= 141' --evaluations 200 -o best.hltas");
    const std::string best = read("best.hltas");
    EXPECT_THAT(best, StartsWith(odd_script.substr(0, odd_script.find("s03"))));
    EXPECT_THAT(best, EndsWith(odd_script.substr(odd_script.find("\r\n\r\n"))));
    EXPECT_NE(best, odd_script);
    const std::string x = out("pmsim run best.hltas --columns x | tail -1 | tr -d '\\n'");
    EXPECT_THAT(figures, HasSubstr("\"best\": " + x + ","));
    for (const std::string range : {"8:9", "0:3", "7:6", "1:2:3"})
        EXPECT_TRUE(is_refused(shell("pmsim optimize run.hltas --maximize x --lines " + range), {"--lines"}));
}

TEST_F(ScriptEditing, OptimizeLeavesOtherSegmentsAsTheyWereWritten) {
    write(
        "three.json",
        R"({"params": {"n": 5}, "brushes": [{"mins": [-999, -999, -9], "maxs": [999, 999, 0]}], "player": {"feet": [0, 0, 0]},
        "usercmds": [{"repeat": "n", "usercmds": [{"seconds": 0.02}]}, {"repeat": 4, "usercmds": [{"frames": 5}]}, {"yaw": "n * 2"}]})");
    EXPECT_THAT(out("pmsim optimize three.json --lines 2 --maximize x --where 'frame < 40' --evaluations 200 -o -"),
                AllOf(HasSubstr("[\n    {\"repeat\": \"n\", \"usercmds\": [{\"seconds\": 0.02}]},\n"),
                      HasSubstr("strafe"), EndsWith(",\n    {\"yaw\": \"n * 2\"}\n  ]\n}\n")));
}

TEST_F(ScriptEditing, ARunBecomesAScriptThatGoesTheSameWay) {
    write("all.json", jump_with(R"("cvars": {"sv_friction": 3}, "fps_max": 72)"));
    const std::string run = R"(pmsim run all.json --set 'usercmds=[
        {"frames": 9, "forwardmove": -123, "sidemove": 77, "yaw": 45, "pitch": -90},
        {"frames": 3, "keys": ["forward", "back", "moveleft", "moveright"]},
        {"frames": 4, "keys": ["jump", "moveleft"], "boost": [50, 0, 0], "cvars": {"sv_gravity": 500, "sv_maxspeed": 200}},
        {"frames": 2, "msec": 0, "keys": ["duck"]}, {"msec": 255, "origin": [9, 9, 99], "upmove": -40},
        {"frames": 30, "forwardmove": 50, "buttons": ["back"]}]' --columns x,y,z,forwardmove,sidemove,upmove,msec)";
    const Outcome emitted = shell(run + " --emit-usercmds all.hltas");
    EXPECT_EQ(emitted.err, "");
    EXPECT_EQ(out("pmsim run jump.json --set usercmds=null --set hltas=all.hltas --columns "
                  "x,y,z,forwardmove,sidemove,upmove,msec"),
              emitted.out);
    EXPECT_EQ(shell("pmsim validate all.hltas").err, "");
}

TEST_F(ScriptEditing, AScriptThatMustPartSaysByHowMuch) {
    EXPECT_THAT(shell("pmsim run jump.json --set usercmds.0.yaw=0.002 --emit-usercmds a.hltas").err,
                testing::ContainsRegex("parts from the run at frame 2, by at most 0.000[0-9]+ units"));
    EXPECT_TRUE(is_refused(shell("pmsim run jump.json --set engine=source --emit-usercmds b.hltas"), {"GoldSrc"}));
    EXPECT_FALSE(std::filesystem::exists(folder() / "b.hltas"));
}

}  // namespace
}  // namespace pmsim::test
