#include "engines/goldsrc/entities/fixtures.hpp"

namespace pmsim::test::live {
namespace {

const std::string counter_strike = R"("engine": "cs16")";
const std::string anniversary = R"("engine": "goldsrc-25th")";

TEST(LiveCounterStrike, TheUseKeyWorksWithoutAWarning) {
    const Game game(thing("func_button", "spawnflags=1 target=lamp", within_reach) + lamp(),
                    in_turn({idle(2), press(2, "use")}), counter_strike);
    EXPECT_EQ(game.frames(Event::use), Frames{3});
    EXPECT_EQ(game.changes(), Frames{3});
    EXPECT_EQ(game.scenario.warnings, std::vector<std::string>{});
}

TEST(LiveCounterStrike, ABlockSinksUnderThePlayerAndComesBack) {
    const Game game(thing("func_door", "angles=0,-2,0 lip=5.5 wait=0.055", platform), idle(28),
                    counter_strike + ", " + on_platform);
    // Down in 11 frames, a wait of 6, and up in 11.
    EXPECT_EQ(game.changes("#2"), (Frames{1, 11, 17, 28}));
    EXPECT_NEAR(game[11].origin.z, standing_z + 5.5, 1e-3);
    EXPECT_NEAR(game[28].origin.z, standing_z + 16, 1e-3);
}

TEST(LiveCounterStrike, AHurtHurts) {
    EXPECT_EQ(Game(thing("trigger_hurt", "dmg=20", around_player), idle(2), counter_strike).last().health, 90);
}

/// Its face is at x = 17, since a crate is 1 larger than its brush.
std::string crate_ahead(const std::string& keys = "") {
    return thing("func_pushable", "targetname=crate " + keys, {{18, -16, 0}, {50, 16, 64}});
}

/// One frame at that speed along x, without friction, so that the move leaves the speed alone.
Game glide(const std::string& engine, const std::string& crate, int speed, const std::string& buttons) {
    return {crate,
            in_turn({idle(1),
                     hold(1, R"("velocity": [)" + std::to_string(speed) + R"(, 0, 0], "buttons": [)" + buttons + "]")}),
            R"("cvars": {"sv_friction": 0}, "engine": ")" + engine + "\""};
}

TEST(LiveAnniversary, AShoveNeedsNoButton) {
    EXPECT_EQ(glide("goldsrc-25th", crate_ahead(), 200, "").pose("crate").velocity.x, 200);
    EXPECT_EQ(glide("goldsrc", crate_ahead(), 200, "").pose("crate").velocity.x, 0);
    EXPECT_EQ(glide("goldsrc", crate_ahead(), 200, R"("forward")").pose("crate").velocity.x, 200);
}

TEST(LiveAnniversary, TheUseKeyPreventsAShove) {
    // The crate stops the player, who then has no velocity to pull with.
    EXPECT_EQ(glide("goldsrc-25th", crate_ahead(), 200, R"("use")").pose("crate").velocity.x, 0);
}

TEST(LiveAnniversary, APullGivesAShareAndLeavesThePlayerAlone) {
    const Game game = glide("goldsrc-25th", crate_ahead(), -100, R"("use")");
    EXPECT_NEAR(game.pose("crate").velocity.x, -100 * 0.01 * 15, 1e-4);
    EXPECT_EQ(game.last().velocity.x, -100);
}

TEST(LiveAnniversary, APullStopsAddingNearThePlayersSpeed) {
    // It gains 15 a step while it is slower than 100 - 15.
    const Game game(crate_ahead(), in_turn({idle(1), hold(10, R"("velocity": [-100, 0, 0], "buttons": ["use"])")}),
                    anniversary + R"(, "cvars": {"sv_friction": 0})");
    EXPECT_NEAR(game.pose("crate", 6).velocity.x, -75, 1e-3);
    EXPECT_NEAR(game.pose("crate", 7).velocity.x, -90, 1e-3);
    EXPECT_NEAR(game.pose("crate", 11).velocity.x, -90, 1e-3);
}

TEST(LiveAnniversary, APullHasTheCap) {
    EXPECT_NEAR(glide("goldsrc-25th", crate_ahead("friction=390"), -100, R"("use")").pose("crate").velocity.x, -10,
                1e-4);
    // The older use key brakes the player to 30 first.
    EXPECT_NEAR(glide("goldsrc", crate_ahead("friction=390"), -100, R"("use")").pose("crate").velocity.x, -30, 1e-4);
}

TEST(LiveAnniversary, APlayerJustInsideADoorIsNudgedOutWithoutTouchingIt) {
    const std::string door = thing("func_door", "angles=0,-1,0 wait=-1", {{15, -32, 0}, {47, 32, 96}});
    const Game game(door, idle(2), anniversary);
    EXPECT_EQ(game[1].origin.x, -2);
    EXPECT_EQ(game.frames(Event::stuck), never);
    EXPECT_EQ(game.changes("#2"), never);
    EXPECT_EQ(Game(door, idle(2)).changes("#2"), Frames{1});
}

TEST(LiveAnniversary, APlayerDeepInADoorTouchesItWhenEveryNudgeFails) {
    // It goes nowhere, so each touch opens or shuts it at once. A try is too soon until more than 50 ms have passed.
    const Game game(thing("func_door", "spawnflags=32 lip=64", around_player), hold(7, R"("msec": 20)"), anniversary);
    EXPECT_EQ(game.frames(Event::stuck), each_frame(1, 7));
    EXPECT_EQ(game.changes("#2"), (Frames{1, 4, 7}));
}

TEST(LiveAnniversary, APlayerJustInsideACrateGetsOneNudgeAtATime) {
    // The first nudge that fits is the 24th, which frees the move for a step but is not applied.
    const Game game(thing("func_pushable", "", {{16, -16, 0}, {48, 16, 64}}), hold(71, R"("msec": 20)"), anniversary);
    Frames stuck = each_frame(1, 71);
    std::erase(stuck, 1 + 23 * 3);
    EXPECT_EQ(game.frames(Event::stuck), stuck);
    EXPECT_EQ(game.last().origin.x, 0);
}

}  // namespace
}  // namespace pmsim::test::live
