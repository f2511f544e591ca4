#include <cmath>

#include "engines/goldsrc/entities/fixtures.hpp"

namespace pmsim::test::live {
namespace {

TEST(LiveMapText, AnOriginBrushIsTheHinge) {
    // Its brush lies along +x from the hinge, and after a quarter turn along +y, across the player's way.
    const Game game(
        thing("func_door_rotating", "targetname=game_playerspawn distance=90 speed=900 wait=-1 spawnflags=16",
              box_brush({{100, -68, 0}, {228, -60, 96}}) + hinge_at({100, -64, 48})),
        press(60, "forward"));
    EXPECT_EQ(game.pose("#2").origin, (Vec3{100, -64, 48}));
    EXPECT_EQ(game.pose("#2").angles, (Vec3{0, 90, 0}));
    EXPECT_NEAR(game.last().origin.x, 96 - 16 - 1.0 / 32, 1e-3);
}

TEST(LiveMapText, WithoutAnOriginBrushTheOriginIsZeroWhateverTheKeySays) {
    const Game game(thing("func_door", "targetname=floor origin=500,0,0", platform), idle(2), on_platform);
    EXPECT_EQ(game.pose("floor").origin, Vec3{});
    EXPECT_EQ(game.last().ground, "floor");
}

TEST(LiveMapText, ABorrowedModelMovesWithItsBorrower) {
    const Game game(
        thing("func_wall", "targetname=pattern", box_brush({{436, -64, 0}, {564, 64, 16}}) + hinge_at({500, 0, 8})) +
            thing("func_door", "zhlt_usemodel=pattern origin=0,0,8 angles=0,-1,0 wait=-1"),
        idle(20), on_platform);
    EXPECT_EQ(game.pose("#3").origin, (Vec3{0, 0, 24}));
    EXPECT_EQ(game.pose("pattern").origin, (Vec3{500, 0, 8}));
    EXPECT_NEAR(game.last().origin.z, standing_z + 32, 1e-3);
}

TEST(LiveMapText, SeveralBrushesAreOneModel) {
    // Together they are 48 high, and so that is how far it rises.
    const std::string steps = box_brush(platform) + box_brush({{128, -64, 0}, {192, 64, 48}});
    const std::string door = thing("func_door", "angles=0,-1,0 speed=400 wait=-1", steps);
    EXPECT_NEAR(Game(door, idle(20), on_platform).last().origin.z, standing_z + 16 + 48, 1e-3);
    EXPECT_NEAR(Game(door, idle(20), R"("player": {"feet": [160, 0, 48]})").last().origin.z, standing_z + 96, 1e-3);

    const Game between(door, idle(20), R"("player": {"feet": [96, 0, 0]})");
    EXPECT_EQ(between.last().origin.z, standing_z);
    EXPECT_EQ(between.state("#2", 20), "shut");
}

TEST(LiveMapText, ATriggerOfSeveralBrushesActsOnce) {
    const std::string halves = box_brush({{-32, -32, 0}, {0, 32, 72}}) + box_brush({{0, -32, 0}, {32, 32, 72}});
    EXPECT_EQ(Game(thing("trigger_hurt", "dmg=20", halves), idle(1)).last().health, 90);
}

TEST(LiveMapText, ASlantedBrushKeepsItsSlopeAsItMoves) {
    // The top falls from 64 at x = -64 to 0 at x = 64, so it is 40 under the player's back edge.
    std::string wedge = box_brush({{-64, -64, 0}, {64, 64, 64}});
    wedge.insert(wedge.size() - 2, "( 64 0 0 ) ( -64 0 64 ) ( -64 64 64 ) WALL 0 0 0 1 1\n");
    const Game game(thing("func_door", "angles=0,90,0 lip=108 wait=-1", wedge), idle(30),
                    R"("player": {"feet": [0, 0, 41]})");
    EXPECT_NEAR(game.pose("#2").origin.y, 20, 1e-4);
    EXPECT_NEAR(game.last().origin.y, 20, 1e-3);
    EXPECT_NEAR(game.last().origin.z, 40 + 36 + std::sqrt(1.25) / 32, 1e-3);
    EXPECT_EQ(game.frames(Event::blocked), never);
}

TEST(LiveMapText, TheScaleMultipliesLengthsButNotSpeeds) {
    const Game game(thing("func_door", "angles=0,-1,0 lip=4 wait=-1", box_brush(platform) + hinge_at({0, 0, 8})) +
                        thing("func_plat", "height=10", far_away) +
                        thing("info_target", "targetname=spot origin=1,2,3"),
                    idle(30), R"("map_scale": 2, "player": {"feet": [0, 0, 32]})");
    EXPECT_NEAR(game.pose("#2", 10).origin.z, 16 + 10, 1e-3);
    EXPECT_EQ(game.pose("#2").origin.z, 16 + 2 * (16 - 4));
    EXPECT_EQ(game.pose("#3").origin.z, -20);
    EXPECT_EQ(game.pose("spot").origin, (Vec3{2, 4, 6}));
}

TEST(LiveMapText, EachRecordedCaseIsTheSameOnTheSourceOfItsMap) {
    int count = 0;
    for (const auto& entry : std::filesystem::directory_iterator(source_path("tests/conformance/entities"))) {
        if (entry.path().extension() != ".json") continue;
        const Scenario compiled = load_scenario(entry.path());
        const std::string source = std::filesystem::path(compiled.files.at(0)).replace_extension(".map").string();
        EXPECT_EQ(hash_of(ScenarioSource(entry.path(), {{"map", source}}).build()), hash_of(compiled)) << entry.path();
        ++count;
    }
    EXPECT_GT(count, 0);
}

}  // namespace
}  // namespace pmsim::test::live
