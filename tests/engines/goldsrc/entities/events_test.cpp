#include "engines/goldsrc/entities/fixtures.hpp"

namespace pmsim::test::live {
namespace {

/// With flag 1 it is in where it stands, and so fires at once.
std::string lamp_button(const std::string& keys = "", const Box& box = within_reach) {
    return thing("func_button", "spawnflags=1 target=lamp " + keys, box) + lamp();
}

Frames uses_of(const std::string& entities, const std::string& input = press(1, "use")) {
    return Game(entities, input).frames(Event::use);
}

TEST(LiveEvents, UseComesWithEachFreshPressThatFindsAnEntity) {
    const Game game(lamp_button(), in_turn({idle(2), press(5, "use"), idle(2), press(1, "use")}));
    EXPECT_EQ(game.frames(Event::use), (Frames{3, 10}));
    // The second press finds a button that is in, and ignores it.
    EXPECT_EQ(game.changes(), Frames{3});
}

TEST(LiveEvents, UseNeedsABoxWithin64Units) {
    // A box is 2 larger than its brush.
    EXPECT_EQ(uses_of(lamp_button("", {{66, -8, 24}, {74, 8, 72}})), Frames{1});
    EXPECT_EQ(uses_of(lamp_button("", {{67, -8, 24}, {75, 8, 72}})), never);
}

TEST(LiveEvents, UseNeedsAScoreAboveSevenTenths) {
    // The nearest point is straight along +x, so the score is the cosine of the yaw.
    EXPECT_EQ(uses_of(lamp_button(), hold(1, R"("keys": ["use"], "yaw": 45)")), Frames{1});
    EXPECT_EQ(uses_of(lamp_button(), hold(1, R"("keys": ["use"], "yaw": 46)")), never);
}

TEST(LiveEvents, UseFindsOnlyItsCandidates) {
    EXPECT_EQ(uses_of(thing("func_door", "spawnflags=256", within_reach)), Frames{1});
    EXPECT_EQ(uses_of(thing("func_door", "", within_reach)), never);
    EXPECT_EQ(uses_of(lamp_button("health=1")), never);
    EXPECT_EQ(uses_of(thing("func_breakable", "", within_reach)), never);
    EXPECT_EQ(uses_of(thing("func_pushable", "", {{40, -16, 0}, {72, 16, 64}}), press(5, "use")), Frames{1});
}

TEST(LiveEvents, UseIsNotForTheDeadOrForOtherUses) {
    EXPECT_EQ(Game(lamp_button(), press(2, "use"), R"("player": {"health": 0})").frames(Event::use), never);
    const Game fired(lamp_button("targetname=button") + in_frame(2, "target=button"), idle(3));
    EXPECT_EQ(fired.changes(), Frames{2});
    EXPECT_EQ(fired.frames(Event::use), never);
}

TEST(LiveEvents, TriggerComesEachTimeThatOneFires) {
    const Game repeating(thing("trigger_multiple", "target=lamp wait=0.105", around_player) + lamp(), idle(25));
    EXPECT_EQ(repeating.frames(Event::trigger), (Frames{1, 12, 23}));
    EXPECT_EQ(repeating.changes(), (Frames{1, 12, 23}));

    const Game single(thing("trigger_once", "wait=0.05", around_player), idle(25));
    EXPECT_EQ(single.frames(Event::trigger), Frames{1});
    EXPECT_EQ(single.state("#2", 9), "on");
    EXPECT_EQ(single.state("#2", 11), "gone");
}

TEST(LiveEvents, TriggerDoesNotComeFromOneThatIgnoresThePlayer) {
    EXPECT_EQ(Game(thing("trigger_once", "spawnflags=2", around_player), idle(3)).frames(Event::trigger), never);
    const Game locked(thing("trigger_once", "master=lock", around_player) + lock_and_key() + in_frame(15, "target=key"),
                      idle(20));
    EXPECT_EQ(locked.frames(Event::trigger), Frames{16});
}

TEST(LiveEvents, TriggerDoesNotComeFromACrateOrAHurt) {
    const Game crate(thing("func_pushable", "", {{200, -16, 100}, {232, 16, 132}}) +
                         thing("trigger_once", "spawnflags=4 target=lamp", {{200, -16, 0}, {232, 16, 16}}) + lamp(),
                     idle(50));
    EXPECT_EQ(crate.changes().size(), 1U);
    EXPECT_EQ(crate.frames(Event::trigger), never);

    const Game burnt(thing("trigger_hurt", "target=lamp", around_player) + lamp(), idle(2));
    EXPECT_EQ(burnt.changes(), Frames{1});
    EXPECT_EQ(burnt.frames(Event::trigger), never);
}

TEST(LiveEvents, CarriedComesInEachFrameThatAMoverMovesThePlayer) {
    // It rises by 16 less the lip, at 1 unit a frame.
    const std::string rises = "angles=0,-1,0 lip=5.5 wait=-1";
    const Game game(thing("func_door", rises, platform), idle(20), on_platform);
    EXPECT_EQ(game.frames(Event::carried), each_frame(1, 11));
    EXPECT_NEAR(game.last().origin.z, standing_z + 16 + 10.5, 1e-3);
    EXPECT_EQ(game.frames(Event::blocked), never);

    const Game beside(thing("func_door", rises + " targetname=game_playerspawn", far_away), idle(30));
    EXPECT_EQ(beside.state("#2", 30), "open");
    EXPECT_EQ(beside.frames(Event::carried), never);
}

TEST(LiveEvents, CarriedDoesNotComeFromATurnOnTheSpot) {
    const Game game(thing("func_rotating", "targetname=game_playerspawn speed=100",
                          box_brush(platform) + hinge_at({0, 0, 16 + standing_z})),
                    idle(11), on_platform);
    EXPECT_EQ(game.frames(Event::carried), never);
    // A row has the view of its move, which the turn follows.
    EXPECT_NEAR(game.last().view.yaw, 10, 1e-4);
}

/// It comes down 1 unit a frame, and meets the player's head in frame 8.
std::string crusher(const std::string& keys) {
    return thing("func_door", "targetname=game_playerspawn angles=0,-2,0 lip=-64 " + keys, overhead);
}

TEST(LiveEvents, BlockedComesInEachFrameThatThePlayerHoldsAMoverUp) {
    const Game game(crusher("wait=-1"), idle(12));
    EXPECT_EQ(game.frames(Event::blocked), each_frame(8, 12));
    EXPECT_EQ(game.frames(Event::carried), never);
    EXPECT_EQ(game.frames(Event::hurt), never);
    EXPECT_NEAR(game.pose("#2").origin.z, -7, 1e-4);
    EXPECT_EQ(Game(crusher("wait=1"), idle(12)).frames(Event::blocked), Frames{8});
}

TEST(LiveEvents, BlockedDoesNotComeFromACrateOrAGibbedPlayer) {
    const Game crate(crusher("wait=1 dmg=10") + thing("func_pushable", "", {{-16, -16, 0}, {16, 16, 70}}), idle(30),
                     R"("player": {"feet": [-200, 0, 0]})");
    EXPECT_EQ(crate.state("#2", 30), "shut");
    EXPECT_EQ(crate.frames(Event::blocked), never);
    EXPECT_EQ(crate.last().health, 100);

    const Game gibbed(crusher("wait=-1 dmg=141"), idle(20));
    EXPECT_EQ(gibbed.frames(Event::blocked), Frames{8});
    EXPECT_NEAR(gibbed.pose("#2").origin.z, -19, 1e-4);
}

Frames breaks_of(const std::string& classname, const std::string& keys) {
    return Game(thing(classname, "targetname=glass " + keys, far_away) + in_frame(3, "target=glass"), idle(5))
        .frames(Event::breakage);
}

TEST(LiveEvents, BreakComesFromABreakableOrACrateThatBreaks) {
    EXPECT_EQ(breaks_of("func_breakable", ""), Frames{3});
    EXPECT_EQ(breaks_of("func_breakable", "material=7"), never);
    EXPECT_EQ(breaks_of("func_pushable", "spawnflags=128"), Frames{3});
    EXPECT_EQ(breaks_of("func_pushable", ""), never);
}

TEST(LiveEvents, BreakDoesNotComeFromAKill) {
    const Game game(thing("func_breakable", "targetname=glass", far_away) + in_frame(1, "killtarget=glass"), idle(2));
    EXPECT_EQ(game.state("glass", 1), "gone");
    EXPECT_EQ(game.frames(Event::breakage), never);
}

TEST(LiveEvents, HurtComesWhenDamageTakesHealth) {
    // At 70 ms a frame is two steps, and a hurt acts in both.
    const Game game(thing("trigger_hurt", "dmg=21", around_player), hold(10, R"("msec": 70)"));
    EXPECT_EQ(game.frames(Event::hurt), (Frames{1, 9}));
    EXPECT_EQ(game.last().health, 60);
    EXPECT_EQ(game.frames(Event::heal), never);
}

TEST(LiveEvents, HurtDoesNotComeFromLessThanAPointOrFromAFall) {
    const Game slight(thing("trigger_hurt", "dmg=1.9", around_player), idle(1));
    EXPECT_EQ(slight.last().punch.x, -2);
    EXPECT_EQ(slight.frames(Event::hurt), never);

    const Game fall("", idle(3), R"("player": {"feet": [0, 0, 4], "velocity": [0, 0, -700]})");
    EXPECT_EQ(fall.frames(Event::fall_damage), Frames{1});
    EXPECT_EQ(fall.frames(Event::hurt), never);
}

TEST(LiveEvents, HealComesUntilHealthIsFull) {
    const Game game(thing("trigger_hurt", "dmg=-15", around_player), hold(40, R"("msec": 40)"),
                    R"("player": {"health": 90})");
    EXPECT_EQ(game.frames(Event::heal), (Frames{1, 14}));
    EXPECT_EQ(game[1].health, 97.5);
    EXPECT_EQ(game.last().health, 100);
    EXPECT_EQ(game.frames(Event::hurt), never);
}

TEST(LiveEvents, HealComesFromNegativeDamageButNotToTheDead) {
    const Game crushed(crusher("wait=1 dmg=-50"), idle(9));
    EXPECT_EQ(crushed.frames(Event::heal), Frames{8});
    EXPECT_EQ(crushed.last().health, 150);

    const Game dead(thing("trigger_hurt", "dmg=-15", around_player), idle(2), R"("player": {"health": 0})");
    EXPECT_EQ(dead.frames(Event::heal), never);
    EXPECT_EQ(dead.last().health, 0);
}

TEST(LiveEvents, ItemComesOnlyToAPlayerWithoutTheModule) {
    const std::string items =
        thing("item_longjump", "origin=0,0,100 target=lamp") + thing("item_longjump", "origin=8,0,100") + lamp();
    const Game game(items, idle(3));
    EXPECT_EQ(game.frames(Event::item), Frames{1});
    EXPECT_EQ(game.changes(), Frames{1});
    EXPECT_EQ(game.state("#2", 1), "gone");
    EXPECT_EQ(game.state("#3", 3), "on");
    EXPECT_EQ(Game(items, idle(3), R"("player": {"longjump": true})").frames(Event::item), never);
}

TEST(LiveEvents, ChangelevelEndsTheRunWithItsFrame) {
    const Game touched(thing("trigger_changelevel", "target=lamp", around_player) + lamp(), idle(9));
    EXPECT_EQ(touched.frames(Event::changelevel), Frames{1});
    EXPECT_EQ(touched.changes(), Frames{1});
    EXPECT_EQ(touched.last().number, 1U);

    const Game used(
        thing("trigger_changelevel", "targetname=exit spawnflags=2", around_player) + in_frame(4, "target=exit"),
        idle(9));
    EXPECT_EQ(used.frames(Event::changelevel), Frames{4});
    EXPECT_EQ(used.last().number, 4U);
}

TEST(LiveEvents, ChangelevelNeedsThePlayerInOneOfItsTransitions) {
    const std::string way_out = thing("trigger_changelevel", "landmark=mark", around_player) +
                                thing("info_landmark", "targetname=mark origin=500,0,0");
    const std::string elsewhere = thing("trigger_transition", "targetname=mark", far_away);
    const std::string here = thing("trigger_transition", "targetname=mark", around_player);
    EXPECT_EQ(Game(way_out, idle(3)).frames(Event::changelevel), Frames{1});
    EXPECT_EQ(Game(way_out + elsewhere, idle(3)).frames(Event::changelevel), never);
    EXPECT_EQ(Game(way_out + elsewhere + here, idle(3)).frames(Event::changelevel), Frames{1});
}

TEST(LiveEvents, EachChangelevelOfTheLastFrameFiresItsTargetsOnce) {
    const Game game(thing("trigger_changelevel", "target=first", around_player) +
                        thing("trigger_changelevel", "target=second", around_player) + lamp("first") + lamp("second"),
                    hold(2, R"("msec": 70)"));
    EXPECT_EQ(game.changes("first"), Frames{1});
    EXPECT_EQ(game.changes("second"), Frames{1});
}

TEST(LiveEvents, TeleportComesFromTheWorldsPass) {
    // The trigger begins 4.47 above the rider's head.
    const Game game(thing("func_door", "angles=0,-1,0 wait=-1", platform) +
                        thing("trigger_teleport", "target=there", {{-32, -32, 92.5F}, {32, 32, 128}}) +
                        thing("info_target", "targetname=there origin=300,0,0 angles=10,90,0"),
                    idle(7), on_platform);
    EXPECT_EQ(game.frames(Event::teleport), Frames{5});
    EXPECT_EQ(game[5].origin, (Vec3{300, 0, 37}));
    EXPECT_EQ(game[5].view.yaw, 0);
    EXPECT_EQ(game[6].view.yaw, 90);
    EXPECT_EQ(game[6].view.pitch, 10);
}

TEST(LiveEvents, DeathComesOnceFromTheWorldsPass) {
    const Game game(crusher("wait=-1 dmg=50"), idle(12));
    EXPECT_EQ(game.frames(Event::hurt), (Frames{8, 9}));
    EXPECT_EQ(game.frames(Event::death), Frames{9});
    EXPECT_EQ(game.last().health, 0);
    EXPECT_EQ(game.frames(Event::fall_damage), never);
}

}  // namespace
}  // namespace pmsim::test::live
