#include "pmsim/engines/engine_info.hpp"

#include "support/jump_workspace.hpp"

namespace pmsim::test {
namespace {

using Explain = JumpWorkspace;

const std::string into_a_wall = R"({
    "brushes": [{"name": "wall", "mins": [20, -512, -512], "maxs": [64, 512, 512]}],
    "player": {"origin": [0, 0, 0]},
    "usercmds": [{"frames": 60, "boost": [300, 400, 0]}]})";

TEST_F(Explain, TellsOnlyTheFramesAskedForStageByStage) {
    const std::string text = out("pmsim run jump.json --explain 1:2");
    EXPECT_THAT(text, StartsWith("frame 1: time 0.01, msec 10, +jump\n"));
    EXPECT_THAT(text, testing::ContainsRegex("gravity, first half +0 +0 +-4 .*\n +jump +0 +0 +268.32816 "));
    EXPECT_THAT(text, AllOf(HasSubstr("events: jump\n\nframe 2: "), Not(HasSubstr("frame 3"))));
    EXPECT_THAT(out("pmsim run jump.json --explain 20:99"), StartsWith("frame 20: "));
}

TEST_F(Explain, NamesThePlaneHitAndTheSpeedLostToIt) {
    write("wall.json", into_a_wall);
    EXPECT_THAT(
        out("pmsim run wall.json --set cvars.sv_gravity=0 --explain 1:2"),
        AllOf(testing::ContainsRegex("boost +300 +400 +0 +500 "),
              HasSubstr(
                  "hit a plane of 'wall', normal (-1, 0, 0): speed lost 100, velocity (300, 400, 0) -> (0, 400, 0)")));
}

TEST_F(Explain, WorksInEveryEngineAndChangesNothing) {
    write("wall.json", into_a_wall);
    for (const EngineInfo& engine : engines()) {
        const std::string run =
            "pmsim run wall.json --summary --set engine=" + std::string(engine.name) + " --set player.origin.0=-10";
        const Outcome explained = shell(run + " --explain 1:60");
        EXPECT_EQ(explained.out, out(run));
        EXPECT_THAT(explained.err, HasSubstr("hit a plane of 'wall'")) << engine.name;
    }
}

TEST_F(Explain, SaysWhyAPlayerStopped) {
    write("wall.json", into_a_wall);
    const std::string run = "pmsim run wall.json --set cvars.sv_gravity=0 --explain 1:2";
    EXPECT_THAT(out(run), Not(HasSubstr("stopped")));
    EXPECT_THAT(out(run + " --set usercmds.0.boost.1=0"),
                HasSubstr("-> (0, 0, 0)\n    stopped: it met the plane head on"));
}

TEST_F(Explain, ShowsAPlacingBeforeTheBoost) {
    write("placed.json", R"({"usercmds": [{"origin": [1, 2, 3], "velocity": [3, 0, 0], "boost": [0, 4, 0]}]})");
    EXPECT_THAT(out("pmsim run placed.json --explain 1"),
                testing::ContainsRegex("placed +3 +0 +0 +3 +1 +2 +3\n +boost +3 +4 +0 +5 +1 +2 +3\n"));
}

TEST_F(Explain, LeavesTheTraceWholeInItsFile) {
    EXPECT_THAT(out("pmsim run jump.json --explain 3 -o t.csv"), StartsWith("frame 3: "));
    EXPECT_EQ(read("t.csv"), out("pmsim run jump.json"));
}

TEST_F(Explain, ABadRangeIsRefused) {
    for (const std::string range : {"5:4", "a:b", "1:2:3", "1.5:2", "3:", "0"}) {
        EXPECT_TRUE(is_refused(shell("pmsim run jump.json --explain " + range), {"--explain"})) << range;
    }
}

}  // namespace
}  // namespace pmsim::test
