#include "engines/goldsrc/entities/fixtures.hpp"

// A scenario's own shapes on a live map stand still, and come after its entities in every order.
namespace pmsim::test::live {
namespace {

std::string json_of(const Vec3& point) {
    return "[" + to_text(point.x) + ", " + to_text(point.y) + ", " + to_text(point.z) + "]";
}

/// The scenario's list of that name, with one box in it.
std::string own(const std::string& list, const Box& box, const std::string& members = "") {
    return "\"" + list + R"(": [{"mins": )" + json_of(box.mins) + R"(, "maxs": )" + json_of(box.maxs) +
           (members.empty() ? "" : ", ") + members + "}]";
}

TEST(LiveOwnShapes, AnEntityWinsATieWithASolid) {
    const Game game(thing("func_wall", "targetname=theirs", platform) + in_frame(2, "killtarget=theirs"), idle(4),
                    own("brushes", platform, R"("name": "ours")") + ", " + on_platform);
    EXPECT_EQ(game[1].ground, "theirs");
    EXPECT_EQ(game[4].ground, "ours");
}

TEST(LiveOwnShapes, AnEntitysLiquidComesFirst) {
    const Game game(thing("func_water", "targetname=pool skin=-3", platform) + in_frame(3, "killtarget=pool"), idle(6),
                    own("water", platform, R"("contents": "slime")"));
    // The water is freed in frame 4. The move of frame 5 finds the slime, which burns in the next.
    EXPECT_EQ(game.frames(Event::hurt), Frames{6});
    EXPECT_EQ(game.last().health, 96);
}

TEST(LiveOwnShapes, AnEntitysLadderComesFirst) {
    // A jump leaves a ladder along its normal.
    const std::string behind = own("ladders", {{-20, -32, 0}, {-12, 32, 128}});
    EXPECT_GT(Game("", press(1, "jump"), behind).last().velocity.x, 0);
    EXPECT_LT(Game(thing("func_ladder", "", {{12, -32, 0}, {20, 32, 128}}), press(1, "jump"), behind).last().velocity.x,
              0);
}

TEST(LiveOwnShapes, ATriggerActsAfterTheEntities) {
    const Game game(thing("trigger_gravity", "gravity=0.25", around_player), idle(2),
                    own("gravity_zones", around_player, R"("scale": 0.5)") + R"(, "player": {"feet": [0, 0, 20]})");
    EXPECT_NEAR(game[2].velocity.z - game[1].velocity.z, -800 * 0.5 * 0.01, 1e-4);
}

TEST(LiveOwnShapes, ATriggerSeesWhereAnEntityHasTeleportedThePlayer) {
    const Game game(thing("trigger_teleport", "target=there", around_player) +
                        thing("info_target", "targetname=there origin=816,816,0"),
                    idle(1), own("teleports", far_away, R"("destination": [-300, 0, 0])"));
    EXPECT_EQ(game[1].origin, (Vec3{-300, 0, 37}));
}

TEST(LiveOwnShapes, ARiderGetsAPushTwice) {
    const Game game(thing("func_door", "angles=0,-1,0", platform), idle(1),
                    own("pushfields", around_player, R"("velocity": [0, 10, 0])") + ", " + on_platform);
    EXPECT_EQ(game[1].base_velocity, (Vec3{0, 20, 0}));
}

TEST(LiveOwnShapes, AWallLeavesARiderBehind) {
    const Game game(thing("func_door", "lip=88 wait=-1", platform), idle(45),
                    own("brushes", {{26, -64, 32}, {42, 64, 128}}) + ", " + on_platform);
    EXPECT_EQ(game.pose("#2").origin.x, 40);
    EXPECT_NEAR(game.last().origin.x, 10 - 1.0 / 32, 1e-4);
    EXPECT_EQ(game.frames(Event::blocked), never);
}

TEST(LiveOwnShapes, ACeilingMakesARiderBlock) {
    const Game game(thing("func_door", "angles=0,-1,0 wait=-1", platform), idle(6),
                    own("brushes", {{-64, -64, 92.5F}, {64, 64, 128}}) + ", " + on_platform);
    EXPECT_EQ(game.frames(Event::blocked), (Frames{5, 6}));
}

constexpr Box own_table{{100, -200, 0}, {500, 200, 32}};

/// Its bottom starts 1 above the table.
std::string crate_over_table() { return thing("func_pushable", "targetname=crate", {{200, -16, 33}, {232, 16, 65}}); }

TEST(LiveOwnShapes, ACrateRestsOnAFloor) {
    const Game game(crate_over_table(), idle(20), own("brushes", own_table));
    EXPECT_NEAR(game.pose("crate").origin.z, 1.0 / 32, 1e-4);
    EXPECT_EQ(game.pose("crate").velocity, Vec3{});
}

TEST(LiveOwnShapes, ACrateRidesABelt) {
    const Game game(crate_over_table(), idle(20), own("brushes", own_table, R"("conveyor": [0, 50, 0])"));
    EXPECT_NEAR(game.pose("crate", 20).origin.y - game.pose("crate", 10).origin.y, 5, 1e-3);
}

TEST(LiveOwnShapes, ACrateFeelsAPush) {
    const std::string falling = thing("func_pushable", "targetname=crate", {{200, -16, 300}, {232, 16, 332}});
    constexpr Box shaft{{100, -200, 0}, {500, 200, 400}};
    const Game steady(falling, idle(10), own("pushfields", shaft, R"("velocity": [0, 50, 0])"));
    EXPECT_NEAR(steady.pose("crate", 10).origin.y - steady.pose("crate", 0).origin.y, 5, 1e-3);
    EXPECT_EQ(steady.pose("crate").velocity.y, 0);

    const Game once(falling, idle(10), own("pushfields", shaft, R"("velocity": [0, 50, 0], "once": true)"));
    EXPECT_EQ(once.pose("crate").velocity.y, 50);
}

TEST(LiveOwnShapes, ACrateFeelsAFrictionZone) {
    const std::string shoved =
        crate_over_table() + thing("trigger_push", "spawnflags=1 speed=200", {{200, -16, 33}, {232, 16, 65}});
    const Game game(shoved, idle(3),
                    own("brushes", own_table) + ", " +
                        own("friction_zones", {{100, -200, 32}, {500, 200, 64}}, R"("scale": 0.25)"));
    EXPECT_NEAR(game.pose("crate", 3).velocity.x / game.pose("crate", 2).velocity.x, 1 - 0.01 * 4 * 0.25, 1e-5);
}

TEST(LiveOwnShapes, ACrateFloatsInWater) {
    // Its lift is 40 * 34 * 34 * 0.0005 cut to 23, and its depth is its size of 34.
    const Game game(thing("func_pushable", "targetname=crate buoyancy=40", {{200, -16, 100}, {232, 16, 132}}), idle(2),
                    own("water", {{100, -200, 0}, {500, 200, 400}}));
    EXPECT_NEAR(game.pose("crate", 2).velocity.z,
                game.pose("crate", 1).velocity.z * (1 - 0.8 * 3 * 0.01) + (34 * 23 - 800) * 0.01, 1e-4);
}

}  // namespace
}  // namespace pmsim::test::live
