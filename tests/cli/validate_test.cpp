#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/map_builder.hpp"
#include "support/program.hpp"

namespace pmsim::test {
namespace {

using testing::HasSubstr;

std::string bsp_with_damage() {
    BspBuilder bsp = sample_bsp();
    bsp.lumps[BspBuilder::entities] +=
        R"({ "classname" "trigger_hurt" "model" "*1" } { "classname" "monster_zombie" })";
    return bsp.bytes();
}

TEST(Validate, SaysWhatAMapHolds) {
    const Scratch scratch;
    const Outcome outcome =
        run_pmsim({"validate", "scenarios/maps/course.map", scratch.write("A b.BSP", bsp_with_damage())});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    for (const char* line : {"bounds: [-512, -128, -144] to [640, 128, 128]", "info_player_start at [-400, 0, 36]",
                             "again at [-400, 0, 0]", "solids: 3", "ladders: 1", "teleports: 1", "not simulated: none",
                             "A b.BSP: a valid map", "live entities:\n    trigger_hurt: 1",
                             "not simulated:\n    monsters in the way: 1\n  ignored"})
        EXPECT_THAT(outcome.out, HasSubstr(line));
}

TEST(Validate, ListsTheBrushEntitiesThatItIgnores) {
    const Scratch scratch;
    const std::string zone = "{ \"classname\" \"func_buyzone\"\n" + box_brush({{0, 0, 0}, {8, 8, 8}}) + "}\n";
    const std::string lamp = R"({ "classname" "light" })";
    EXPECT_THAT(run_pmsim({"validate", scratch.write("a.map", zone + zone + lamp)}).out,
                testing::EndsWith("ignored brush entities:\n    func_buyzone: 2\n"));
    EXPECT_THAT(run_pmsim({"validate", scratch.write("a.bsp", bsp_with_damage())}).out,
                testing::EndsWith("ignored brush entities: none\n"));
}

TEST(Validate, WarnsOfATeleportWhoseTargetNamesNothing) {
    const Outcome outcome = run_pmsim({"validate", "tests/faults/maps/lost-teleport.map"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, testing::MatchesRegex("[^\n]*line 56: [^\n]*target names nothing[^\n]*'Again'[^\n]*\n"));
}

TEST(Validate, GoesOnAfterABadFileAndEndsWithStatus2) {
    const Scratch scratch;
    const Outcome outcome = run_pmsim({"validate", scratch.write("de_dust2.bsp", "VBSP"), "-", "scenarios/jump.json"},
                                      R"({"usercmds": [{"frams": 1}]})");
    EXPECT_TRUE(is_refused(outcome, {"de_dust2.bsp", "Source"}));
    EXPECT_THAT(outcome.err, HasSubstr("did you mean 'frames'"));
    EXPECT_EQ(outcome.out, "scenarios/jump.json: a valid scenario for goldsrc\n");
}

TEST(Validate, TakesSettingsAndShowsWarnings) {
    const Outcome outcome =
        run_pmsim({"validate", "scenarios/maps/gap.json", "--set", "engine=cs16", "--set", "player.origin=[-99,0,0]"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, HasSubstr("for cs16"));
    EXPECT_THAT(outcome.err, HasSubstr("inside a solid"));
}

TEST(Validate, GivesAScriptsFiguresOrItsBadLine) {
    const Scratch scratch;
    const std::string script = "version 1\nframes\n// go\n----------|f-----|------|0.25|-|-|8\n";
    const Outcome outcome = run_pmsim({"validate", scratch.write("run.hltas", script)});
    EXPECT_THAT(outcome.out, HasSubstr("a valid script for goldsrc\n"));
    EXPECT_THAT(outcome.out, HasSubstr(R"("bulks": 1, "frames": 8, "seconds": 2, )"));
    EXPECT_TRUE(is_refused(run_pmsim({"validate", scratch.write("bad.hltas", script + "jump\n")}), {"line 5"}));
}

TEST(Validate, AloneWarnsOfWhatBunnymodWouldRefuseInAScript) {
    const Scratch scratch;
    const std::string file = scratch.write("run.hltas", "version 1 \nframes\n----------|f-----|------|0.01|-|-|8\n");
    const Outcome outcome = run_pmsim({"validate", file});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("line 1: Bunnymod XT refuses a space at the end of a line"));
    EXPECT_THAT(run_pmsim({"run", file}).err, testing::Not(HasSubstr("refuses")));
}

TEST(MapSetting, PointsAScenarioAtAMapAndWarnsOnceOfWhatIsNotSimulated) {
    const Scratch scratch;
    scratch.write("maps/hurt.bsp", bsp_with_damage());
    scratch.write("runs/drop.json", R"({"usercmds": [{"frames": 20}]})");
    const Outcome outcome = run_shell("pmsim run runs/drop.json --set map=maps/hurt.bsp --summary", scratch.folder());
    EXPECT_THAT(outcome.out, HasSubstr(R"("x": -200, "y": 0, "z": 36.03125)"));
    EXPECT_THAT(outcome.err, testing::MatchesRegex("[^\n]*hurt.bsp: not simulated: monsters in the way\n"));
}

}  // namespace
}  // namespace pmsim::test
