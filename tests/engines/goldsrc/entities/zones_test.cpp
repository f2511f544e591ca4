#include "engines/goldsrc/entities/fixtures.hpp"

namespace pmsim::test::live {
namespace {

TEST(LiveZones, APushWithFlag1AddsToTheVelocityOnceAndIsGone) {
    const Game game(thing("trigger_push", "spawnflags=1 angles=0,-1,0 speed=300", around_player), idle(2));
    EXPECT_EQ(game[1].velocity, (Vec3{0, 0, 300}));
    EXPECT_EQ(game[1].base_velocity, Vec3{});
    EXPECT_FALSE(game[1].on_ground);
    EXPECT_EQ(game.state("#2", 1), "gone");
    EXPECT_EQ(game[2].velocity.z, 292);
}

TEST(LiveZones, APushWithFlag1MissesTheSecondStepOfItsFrame) {
    const Game game(thing("trigger_push", "spawnflags=1", around_player), hold(1, R"("msec": 80)"));
    // The second step has only friction.
    EXPECT_NEAR(game[1].velocity.x, 100 * (1 - 4 * 0.04), 1e-3);
    EXPECT_TRUE(game[1].on_ground);
}

TEST(LiveZones, APushThatIsSwitchedOnActsInTheRetouchToo) {
    const Game game(thing("trigger_push", "targetname=game_playerspawn spawnflags=2 speed=10", around_player), idle(2));
    EXPECT_EQ(game[1].base_velocity.x, 20);
    EXPECT_EQ(game[2].base_velocity.x, 10);
}

TEST(LiveZones, GravityLastsAfterTheZoneIsGone) {
    const Game game(
        thing("trigger_gravity", "targetname=zone gravity=0.5", around_player) + in_frame(2, "killtarget=zone"),
        idle(6), R"("player": {"feet": [0, 0, 20]})");
    EXPECT_EQ(game[1].velocity.z, -8);
    EXPECT_EQ(game.state("zone", 3), "gone");
    EXPECT_EQ(game[6].velocity.z, -8 - 5 * 4);
}

TEST(LiveZones, FrictionLastsOneStep) {
    const Game game(
        thing("func_friction", "targetname=zone modifier=25", around_player) + in_frame(2, "killtarget=zone"), idle(4),
        R"("player": {"velocity": [200, 0, 0]})");
    EXPECT_NEAR(game[1].velocity.x, 200 * 0.96, 1e-3);
    EXPECT_NEAR(game[3].velocity.x, 200 * 0.96 * 0.99 * 0.99, 1e-3);
    EXPECT_NEAR(game[4].velocity.x, 200 * 0.96 * 0.99 * 0.99 * 0.96, 1e-3);
}

TEST(LiveZones, ATeleportLooksItsDestinationUpAtEachTouch) {
    const Game game(thing("trigger_teleport", "targetname=gate target=nowhere", around_player) +
                        thing("info_target", "targetname=there origin=300,0,0") +
                        thing("trigger_changetarget", "targetname=mend target=gate m_iszNewTarget=there") +
                        in_frame(3, "target=mend"),
                    idle(5));
    EXPECT_EQ(game.frames(Event::teleport), Frames{4});
    EXPECT_EQ(game[4].origin, (Vec3{300, 0, 37}));
}

float yaw_after_teleport_to(const std::string& classname) {
    return Game(thing("trigger_teleport", "target=there", around_player) +
                    thing(classname, "targetname=there angles=0,90,0", box_brush(far_away) + hinge_at({300, 0, 0})),
                idle(2))
        .last()
        .view.yaw;
}

TEST(LiveZones, ATeleportTakesTheAnglesThatItsDestinationHasKept) {
    EXPECT_EQ(yaw_after_teleport_to("func_rotating"), 90);
    EXPECT_EQ(yaw_after_teleport_to("func_wall"), 0);
    EXPECT_EQ(yaw_after_teleport_to("func_breakable"), 0);
    EXPECT_EQ(yaw_after_teleport_to("func_illusionary"), 0);
}

TEST(LiveZones, AHurtWithFlag1FiresOnlyOnce) {
    const Game game(thing("trigger_hurt", "dmg=2 spawnflags=1 target=lamp", around_player) + lamp(),
                    hold(14, R"("msec": 40)"));
    EXPECT_EQ(game.frames(Event::hurt), (Frames{1, 14}));
    EXPECT_EQ(game.changes(), Frames{1});
}

TEST(LiveZones, AHurtWithFlag8SparesThePlayer) {
    const Game game(thing("trigger_hurt", "dmg=20 spawnflags=8 target=lamp", around_player) + lamp(), idle(2));
    EXPECT_EQ(game.last().health, 100);
    EXPECT_EQ(game.changes(), never);
}

/// The gibbed touch no trigger, so the second fires only in the walk that gibbed them.
bool is_gibbed_by(const std::string& keys) {
    return Game(thing("trigger_hurt", keys, around_player) + thing("trigger_multiple", "wait=0.005", around_player),
                idle(2))
               .frames(Event::trigger) == Frames{1};
}

TEST(LiveZones, TheKindsOfDamageDecideWhoIsGibbed) {
    EXPECT_FALSE(is_gibbed_by("dmg=280"));
    EXPECT_TRUE(is_gibbed_by("dmg=282"));
    EXPECT_FALSE(is_gibbed_by("dmg=282 damagetype=4096"));
    EXPECT_TRUE(is_gibbed_by("dmg=200 damagetype=8192"));
    EXPECT_FALSE(is_gibbed_by("dmg=198 damagetype=8192"));
}

TEST(LiveZones, APushIgnoresAPlayerWhoWasGibbedEarlierInTheWalk) {
    const std::string field = thing("trigger_push", "", around_player);
    EXPECT_EQ(Game(thing("trigger_hurt", "dmg=200", around_player) + field, idle(1)).last().base_velocity.x, 100);
    EXPECT_EQ(Game(thing("trigger_hurt", "dmg=400", around_player) + field, idle(1)).last().base_velocity.x, 0);
}

TEST(LiveZones, AnItemDropsOntoTheSolidsBeforeItInTheFile) {
    const std::string table = thing("func_wall", "", far_away);
    const std::string item = thing("item_longjump", "targetname=item origin=816,816,100");
    EXPECT_NEAR(Game(table + item, idle(1)).pose("item").origin.z, 32 + 1.0 / 32, 1e-4);
    EXPECT_NEAR(Game(item + table, idle(1)).pose("item").origin.z, 1.0 / 32, 1e-4);
    EXPECT_EQ(Game(thing("item_longjump", "origin=300,0,257"), idle(1)).state("#2", 0), "gone");
}

}  // namespace
}  // namespace pmsim::test::live
