#include <cmath>

#include "engines/goldsrc/entities/fixtures.hpp"

namespace pmsim::test::live {
namespace {

TEST(LiveLifts, OneThatIsBlockedGoingDownDealsAPointAndGoesUp) {
    // At 1.5 units a frame it meets the player's head in frame 6.
    const Game game(thing("func_plat", "targetname=game_playerspawn height=64 spawnflags=1", overhead), idle(12));
    EXPECT_EQ(game.frames(Event::blocked), Frames{6});
    EXPECT_EQ(game.state("#2", 6), "rising");
    EXPECT_EQ(game.state("#2", 12), "top");
    EXPECT_EQ(game.last().health, 99);
    // The lift's centre is straight above.
    EXPECT_NEAR(game[6].velocity.z, -5, 1e-4);
}

TEST(LiveLifts, OneThatIsBlockedGoingUpGoesDown) {
    const Game game(thing("func_plat", "height=32", {{-64, -64, 32}, {64, 64, 48}}) +
                        thing("func_wall", "", {{-64, -64, 96}, {64, 64, 128}}),
                    idle(6), on_platform);
    EXPECT_EQ(game.frames(Event::blocked), Frames{6});
    EXPECT_EQ(game.state("#2", 5), "rising");
    EXPECT_EQ(game.state("#2", 6), "falling");
    EXPECT_EQ(game.last().health, 99);
}

TEST(LiveLifts, OneWithFlag1ObeysTheTypeWithTheBottomAsOn) {
    const auto state_after = [](const std::string& type) {
        return std::string(Game(thing("func_plat", "targetname=lift spawnflags=1", far_away) +
                                    in_frame(1, "target=lift triggerstate=" + type),
                                idle(1))
                               .state("lift", 1));
    };
    EXPECT_EQ(state_after("0"), "top");
    EXPECT_EQ(state_after("1"), "falling");
}

TEST(LiveLifts, TheFieldIgnoresTheDeadAndOutlivesItsLift) {
    const std::string lift = thing("func_plat", "targetname=lift height=8", {{-64, -64, -16}, {64, 64, 0}});
    const std::string lowered = lift + in_frame(1, "target=lift");
    EXPECT_EQ(Game(lowered, idle(8)).state("lift", 8), "rising");
    EXPECT_EQ(Game(lowered, idle(8), R"("player": {"health": 0})").state("lift", 8), "bottom");
    // The delay of the last relay takes the lift's slot.
    const Game killed(lift + in_frame(1, "killtarget=lift") + in_frame(2, "target=late") +
                          thing("trigger_relay", "targetname=late target=lamp triggerstate=2 delay=0.05") + lamp(),
                      idle(8));
    EXPECT_EQ(killed.changes(), Frames{7});
}

TEST(LiveLifts, ATurningOneWithAShortWayOvershootsForASecond) {
    // The way takes 1/25 s, which is too short to time the turn by.
    const Game game(thing("func_platrot", "targetname=game_playerspawn spawnflags=1 height=6 rotation=90",
                          box_brush(far_away) + hinge_at({816, 816, 0})),
                    idle(50));
    EXPECT_EQ(game.pose("#2", 0).angles.y, 90);
    EXPECT_NEAR(game.pose("#2", 50).angles.y, 45, 1e-3);
    EXPECT_NEAR(game.pose("#2", 50).origin.z, -75, 1e-3);
}

/// Its pull is 100 * 100 / (2 * 50). In frames of 40 ms it swings in every third, first 0.04 s after its use and then
/// each 0.12 s, which makes its rate 4, 16, 28 and so on.
std::string pendulum(const std::string& keys, const Box& arm = far_away) {
    return thing("func_pendulum", "targetname=arm distance=50 " + keys, box_brush(arm) + hinge_at({0, -208, 48})) +
           in_frame(1, "target=arm");
}

std::string slow_frames(int frames) { return hold(frames, R"("msec": 40)"); }

std::string after_spawn(const std::string& keys) {
    return thing("trigger_relay", "targetname=game_playerspawn " + keys);
}

double rate_in(const Game& game, std::size_t frame) {
    return (game.pose("arm", frame).angles.y - game.pose("arm", frame - 1).angles.y) / 0.04;
}

TEST(LivePendulums, OneThatIsBlockedGainsNoRateMeanwhile) {
    // The arm presses the player against a wall, which is freed in frame 15.
    const Game game(thing("func_wall", "targetname=wall", {{-64, -64, 0}, {-16.125F, 64, 96}}) +
                        pendulum("", {{16.125F, -16, 0}, {32, 16, 96}}) + after_spawn("killtarget=wall delay=0.5"),
                    slow_frames(18));
    EXPECT_EQ(game.frames(Event::blocked), each_frame(4, 14));
    EXPECT_EQ(game.pose("arm", 14).angles.y, 0);
    EXPECT_NEAR(rate_in(game, 15), 4, 1e-3);
    EXPECT_NEAR(rate_in(game, 18), 16, 1e-3);
    EXPECT_EQ(game.last().health, 100);
}

TEST(LivePendulums, AUseStopsOneOrWithFlag16SendsItHome) {
    // The use comes in frame 9. By then it has turned for 0.1 s at each of 4 and 16.
    const std::string halt = after_spawn("target=arm delay=0.3");
    EXPECT_NEAR(Game(pendulum("") + halt, slow_frames(14)).pose("arm").angles.y, 2, 1e-3);
    const Game homing(pendulum("spawnflags=16") + halt, slow_frames(14));
    EXPECT_NEAR(homing.pose("arm", 9).angles.y, 2, 1e-3);
    EXPECT_EQ(homing.pose("arm", 10).angles.y, 0);
    EXPECT_EQ(homing.state("arm", 14), "still");
}

TEST(LivePendulums, DampingStopsOneAtItsMiddle) {
    // Its limit is 96 after the first swing and falls by 12% at each other, so it is below 30 after the eleventh.
    const Game game(pendulum("damp=1000"), slow_frames(36));
    EXPECT_EQ(game.changes("arm"), (Frames{3, 33}));
    EXPECT_EQ(game.pose("arm").angles.y, 25);
}

TEST(LiveDoors, OneHealsOnlyAPlayerWhoOpensIt) {
    const std::string wounded = R"("player": {"health": 50, "feet": [0, 0, 16]})";
    EXPECT_EQ(Game(thing("func_door", "healthvalue=20", platform), idle(3), wounded).last().health, 70);
    const Game relayed(thing("func_door", "targetname=door healthvalue=20", platform) + in_frame(1, "target=door"),
                       idle(3), wounded);
    EXPECT_EQ(relayed.state("door", 3), "opening");
    EXPECT_EQ(relayed.last().health, 50);
}

TEST(LiveDoors, Flag1MovesTheNetnameToTheOpenEnd) {
    // It opens in 6 frames, waits for 6 and shuts in 6.
    const auto door = [](const std::string& flags) {
        return Game(thing("func_door",
                          "targetname=game_playerspawn lip=26.5 wait=0.055 target=lamp netname=net spawnflags=" + flags,
                          far_away) +
                        lamp() + lamp("net"),
                    idle(20));
    };
    const Game plain = door("0");
    EXPECT_EQ(plain.changes(), (Frames{6, 18}));
    EXPECT_EQ(plain.changes("net"), Frames{18});
    EXPECT_EQ(door("1").changes("net"), Frames{6});
}

TEST(LiveDoors, AHingedOneOpensAwayFromAnEntityThatUsesIt) {
    const auto yaw_for = [](const std::string& relay, const std::string& flags) {
        return Game(thing("func_door_rotating", "targetname=door distance=90 speed=9000 wait=-1 spawnflags=" + flags,
                          box_brush(far_away) + hinge_at({800, 800, 0})) +
                        in_frame(1, "target=door origin=900,800,0 " + relay),
                    idle(5))
            .pose("door")
            .angles.y;
    };
    EXPECT_EQ(yaw_for("angles=0,90,0", "0"), 90);
    EXPECT_EQ(yaw_for("angles=0,270,0", "0"), -90);
    EXPECT_EQ(yaw_for("angles=0,270,0", "16"), 90);
    // A delay keeps no activator but the player.
    EXPECT_EQ(yaw_for("angles=0,270,0 delay=0.001", "0"), 90);
}

TEST(LiveButtons, OneThatIsLockedOnTheWayInStaysThereForGood) {
    const Game game(thing("func_button", "targetname=button master=lock lip=30 target=lamp", far_away) +
                        lock_and_key() + in_frame(12, "target=key") + in_frame(13, "target=button") +
                        in_frame(14, "target=key") + in_frame(25, "target=key") + in_frame(26, "target=button") +
                        lamp(),
                    idle(40));
    EXPECT_EQ(game.changes("button"), Frames{13});
    EXPECT_EQ(game.pose("button").origin.x, 2);
    EXPECT_EQ(game.changes(), never);
}

/// Its spot for a corner is the corner's origin.
std::string train(const std::string& keys) {
    return thing("func_train", keys, box_brush({{-8, -8, 492}, {8, 8, 508}}) + hinge_at({0, 0, 500}));
}

std::string corner(const std::string& keys) { return thing("path_corner", keys); }

TEST(LiveTrains, OneWithoutItsFirstCornerGoesToTheMiddleOfTheMap) {
    const Game game(train("target=missing"), idle(2), R"("player": {"feet": [-200, 0, 0]})");
    EXPECT_EQ(game.pose("#2").origin, Vec3{});
}

TEST(LiveTrains, ACornerWithFlag4FiresItsMessageOnce) {
    const auto passes = [](const std::string& flags) {
        return Game(train("targetname=game_playerspawn target=a") + corner("targetname=a target=b origin=0,0,500") +
                        corner("targetname=b target=a origin=2.5,0,500 message=lamp spawnflags=" + flags) + lamp(),
                    idle(16))
            .changes();
    };
    EXPECT_EQ(passes("0"), (Frames{3, 9, 15}));
    EXPECT_EQ(passes("4"), Frames{3});
}

TEST(LiveTrains, WhateverTakesTheSlotOfAKilledCornerLendsItNoFlags) {
    // The relay's flag 1 would halt the train, if it were a corner's.
    const Game game(train("targetname=game_playerspawn target=a") + corner("targetname=a target=b origin=0,0,500") +
                        corner("targetname=b target=c origin=9.5,0,500") + corner("targetname=c origin=9.5,4,500") +
                        in_frame(1, "killtarget=b") + in_frame(3, "target=late") +
                        thing("trigger_relay", "targetname=late target=nothing delay=5 spawnflags=1"),
                    idle(20));
    EXPECT_EQ(game.pose("#2").origin, (Vec3{9.5F, 4, 500}));
}

TEST(LiveFans, AFlingLastsWhenAnotherMoverCarriesThePlayerIntoOne) {
    // It rolls about the x axis, so its face stays at x = 19.5. The floor brings the player there in frame 4.
    const Game game(thing("func_door", "wait=-1", platform) +
                        thing("func_rotating", "targetname=game_playerspawn spawnflags=36 speed=100",
                              box_brush({{19.5F, -16, 36}, {35.5F, 16, 68}}) + hinge_at({27.5F, 0, 52})),
                    idle(4), on_platform);
    EXPECT_EQ(game.frames(Event::hurt), Frames{4});
    EXPECT_EQ(game.last().health, 90);
    const Vec3 thrown = game.last().velocity;
    EXPECT_NEAR(std::hypot(thrown.x, thrown.y, thrown.z), 10, 1e-4);
}

TEST(LiveFans, ATurnAfterATeleportInTheSameFrameDecidesTheView) {
    // The fan carries the rider into the trigger, and only then is its turn owed.
    const Game game(
        thing("func_rotating", "targetname=game_playerspawn speed=100", box_brush(platform) + hinge_at({-60, 0, 0})) +
            thing("trigger_teleport", "target=there", {{-32, 16.5F, 0}, {32, 64, 72}}) +
            thing("info_target", "targetname=there origin=300,0,0 angles=0,90,0"),
        idle(2), on_platform);
    EXPECT_EQ(game.frames(Event::teleport), Frames{1});
    EXPECT_NEAR(game[2].view.yaw, 1, 1e-5);
}

}  // namespace
}  // namespace pmsim::test::live
