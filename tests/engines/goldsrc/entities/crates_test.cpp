#include "engines/goldsrc/entities/fixtures.hpp"

namespace pmsim::test::live {
namespace {

/// A crate is 1 larger than its brush and starts 1 higher, so this one's bottom starts 1 above the stand.
constexpr Box crate_brush{{200, -16, 17}, {232, 16, 49}};
constexpr Box crate_stand{{100, -200, 0}, {500, 200, 16}};

std::string crate_on(const std::string& classname, const std::string& stand_keys, const std::string& keys = "") {
    return thing("func_pushable", "targetname=crate " + keys, crate_brush) + thing(classname, stand_keys, crate_stand);
}

/// A push along +x that acts once, in the retouch just before the crate's turn in frame 1.
std::string kick(const std::string& speed) {
    return thing("trigger_push", "targetname=kick spawnflags=3 speed=" + speed, crate_brush) +
           in_frame(1, "target=kick");
}

/// The belt is so thin that the world is within 1 unit below the crate, which therefore stays grounded.
std::string crate_on_thin_belt(const std::string& keys) {
    return thing("func_pushable", "targetname=crate", {{200, -16, 1}, {232, 16, 33}}) +
           thing("func_conveyor", keys, {{100, -200, 0}, {500, 200, 0.5F}});
}

TEST(LiveCrates, OneRidesABeltAndFollowsItsReversal) {
    const Game game(crate_on_thin_belt("targetname=belt angles=0,90,0 speed=50") + in_frame(10, "target=belt"),
                    idle(20));
    EXPECT_NEAR(game.pose("crate", 10).origin.y - game.pose("crate", 0).origin.y, 5, 1e-3);
    EXPECT_NEAR(game.pose("crate", 20).origin.y - game.pose("crate", 10).origin.y, -5, 1e-3);
    EXPECT_EQ(game.pose("crate").velocity.y, 0);
}

TEST(LiveCrates, OneOnARaisedBeltLosesItsFootingAndKeepsTheBeltsVelocity) {
    // It lands in the first settling pass and rides in the second, whose level slide finds no floor.
    const Game game(crate_on("func_conveyor", "speed=50"), idle(1));
    EXPECT_EQ(game.pose("crate", 0).velocity.x, 0);
    EXPECT_NEAR(game.pose("crate", 1).velocity.x, 50 * 1.005, 1e-4);
}

TEST(LiveCrates, OneStandsOnABeltThatIsForShow) {
    EXPECT_EQ(Game(crate_on("func_conveyor", "spawnflags=1"), idle(5)).pose("crate").origin.x, 0);
}

/// It rests on the map's floor.
std::string kicked_crate() {
    return thing("func_pushable", "targetname=crate", {{200, -16, 1}, {232, 16, 33}}) + kick("200");
}

TEST(LiveCrates, TheFirstSlideIsFreeOfFriction) {
    const Game game(kicked_crate(), idle(2));
    EXPECT_EQ(game.pose("crate", 1).velocity.x, 200);
    EXPECT_NEAR(game.pose("crate", 2).velocity.x, 200 * 0.96, 1e-3);
}

TEST(LiveCrates, AFrictionZoneSetsTheFactor) {
    const Game game(kicked_crate() + thing("func_friction", "modifier=25", crate_stand), idle(2));
    EXPECT_NEAR(game.pose("crate", 2).velocity.x, 200 * 0.99 * 0.99, 1e-3);
}

TEST(LiveCrates, OneWithFlag128BreaksFiresItsTargetsAndDropsThePlayer) {
    const Game game(crate_on("func_wall", "", "spawnflags=128 target=lamp") + in_frame(4, "target=crate") + lamp(),
                    idle(6), R"("player": {"feet": [216, 0, 50.1]})");
    EXPECT_EQ(game[3].ground, "crate");
    EXPECT_EQ(game.frames(Event::breakage), Frames{4});
    EXPECT_EQ(game.changes(), Frames{4});
    EXPECT_FALSE(game[4].on_ground);
    EXPECT_EQ(game[6].velocity.z, -16);
}

TEST(LiveCrates, ThePlayersUseNeverBreaksOne) {
    const Game game(crate_on("func_wall", "", "spawnflags=128"), press(3, "use"),
                    R"("player": {"feet": [160, 0, 16]})");
    EXPECT_EQ(game.frames(Event::use), Frames{1});
    EXPECT_EQ(game.frames(Event::breakage), never);
}

TEST(LiveCrates, OneFallsWhenItsFloorBreaksButNotWhenItIsKilled) {
    const std::string resting = crate_on("func_breakable", "targetname=floor");
    EXPECT_NEAR(Game(resting + in_frame(3, "target=floor"), idle(30)).pose("crate").origin.z, -16 + 1.0 / 32, 1e-4);
    EXPECT_NEAR(Game(resting + in_frame(3, "killtarget=floor"), idle(30)).pose("crate").origin.z, 1.0 / 32, 1e-4);
}

TEST(LiveCrates, OneIgnoresTeleportsHurtsAndTriggersWithoutFlag4) {
    const Game game(crate_on_thin_belt("") + thing("trigger_teleport", "target=lamp", crate_brush) +
                        thing("trigger_hurt", "dmg=100 target=lamp", crate_brush) +
                        thing("trigger_once", "target=lamp", crate_brush) + lamp(),
                    idle(3));
    EXPECT_NEAR(game.pose("crate", 3).origin.x - game.pose("crate", 0).origin.x, 3, 1e-3);
    EXPECT_EQ(game.pose("lamp", 0).state, EntityState::on);
    EXPECT_EQ(game.changes(), never);
}

TEST(LiveCrates, OneThatSlidesIntoThePlayerHandsOverItsCappedVelocity) {
    const auto hit = [](const std::string& input) {
        return Game(crate_on("func_wall", "", "friction=300") + kick("200"), input,
                    R"("player": {"feet": [249.5, 0, 16]})");
    };
    EXPECT_EQ(hit(hold(1, R"("buttons": ["forward"])")).last().velocity.x, 100);
    EXPECT_EQ(hit(idle(1)).last().velocity, Vec3{});
}

TEST(LiveCrates, ALargeOneCollidesAsACubeAtItsLowCorner) {
    // It is 130 long, and the stand is under only its last 40 or its first.
    const auto height_over = [](const Box& stand) {
        return Game(thing("func_pushable", "", {{200, -16, 17}, {328, 16, 49}}) + thing("func_wall", "", stand),
                    idle(20))
            .pose("#2")
            .origin.z;
    };
    EXPECT_NEAR(height_over({{289, -64, 0}, {329, 64, 16}}), -16 + 1.0 / 32, 1e-4);
    EXPECT_NEAR(height_over({{199, -64, 0}, {239, 64, 16}}), 1.0 / 32, 1e-4);
}

TEST(LiveCrates, OneThatHangsOverADropHasFrictionOnlyWithHealth) {
    const auto speed_with = [](const std::string& keys) {
        return Game(thing("func_pushable", keys, {{200, -16, 65}, {232, 16, 97}}) +
                        thing("trigger_push", "targetname=game_playerspawn spawnflags=3 speed=200",
                              {{200, -16, 65}, {232, 16, 97}}),
                    idle(2), R"("brushes": [{"mins": [100, 0, 0], "maxs": [500, 64, 64]}])")
            .pose("#2")
            .velocity.x;
    };
    EXPECT_EQ(speed_with(""), 200);
    EXPECT_NEAR(speed_with("health=1"), 200 * 0.96, 1e-3);
}

TEST(LiveCrates, OneThatBlocksAMoverHasItsOtherRiderPutBack) {
    // Its hull, which is 36 high, meets the ceiling in the third frame of the rise.
    const Game game(
        crate_on("func_door", "angles=0,-1,0 wait=-1") + thing("func_wall", "", {{200, -16, 54.5F}, {232, 16, 64}}),
        idle(5), R"("player": {"feet": [400, 0, 16]})");
    EXPECT_EQ(game.frames(Event::carried), (Frames{1, 2}));
    EXPECT_EQ(game.frames(Event::blocked), never);
    EXPECT_NEAR(game.last().origin.z, standing_z + 16 + 2, 1e-4);
}

}  // namespace
}  // namespace pmsim::test::live
