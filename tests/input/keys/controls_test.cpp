// From actions to commands.
#include "pmsim/sim/run.hpp"

#include "input/keys/fixtures.hpp"

namespace pmsim::test {
namespace {

const std::string busy_hands = R"(
    {"time": 0, "key": "w", "for": 1.5}, {"time": 0.2, "key": "lshift", "for": 0.5}, {"time": 0.5, "key": "space", "for": 0.05},
    {"time": 0.3, "key": "maxis_x", "rate": 700, "for": 1}, {"time": 1.4, "key": "lctrl", "for": 0.3},
    {"time": 1.6, "key": "xi_thumblx", "value": -0.4}, {"time": 1.8, "key": "f3", "for": 0.1})";

TEST(KeyCommands, OneListPlaysUnderEveryEngine) {
    for (const EngineInfo& engine : engines()) {
        const Played run = press(busy_hands, {{"engine", std::string(engine.name)}, {"tickrate", "100"}});
        SCOPED_TRACE(engine.name);
        EXPECT_EQ(run[1].forwardmove, engine.full_move);
        EXPECT_EQ(spans_of(run, engine.keys.sprint), "21-70");
        EXPECT_THAT(run.frames(Event::jump), ElementsAre(51));
        EXPECT_FLOAT_EQ(run.last().sidemove, engine.name == "idtech4" ? -50 : -0.4F * engine.full_move);
        EXPECT_GT(speed(run[50]), 0);
    }
}

TEST(KeyCommands, ASnapshotAndTheBareCommandsGiveTheSameRun) {
    const Played whole = press(busy_hands, {in_cryengine});
    pmsim::Run run(whole.scenario);
    pmsim::Run replay(whole.scenario);
    while (run.advance()) {
        replay.play(run.command());
        run = pmsim::Run(run);
    }
    EXPECT_EQ(whole.text("mode", whole.last().number), "fly");
    EXPECT_EQ(run.frame().origin, whole.last().origin);
    EXPECT_EQ(replay.frame().origin, whole.last().origin);
}

TEST(KeyMoves, FollowTheSpeedCvars) {
    const Played run = press(
        R"({"time": 0, "key": "w", "for": 0.01}, {"time": 0.01, "key": "s", "for": 1}, {"time": 0, "key": "a", "for": 1})",
        {{"cvars", R"({"cl_forwardspeed": 100, "cl_backspeed": 200, "cl_sidespeed": 300})"}});
    EXPECT_EQ(run[1].forwardmove, 100);
    EXPECT_EQ(run[2].forwardmove, -200);
    EXPECT_EQ(run[2].sidemove, -300);
    EXPECT_EQ(run[2].buttons, (Buttons{Button::back, Button::moveleft}));
}

TEST(KeyMoves, TheStickReplacesBothAxesAndUnderLastLeavesThemAtZero) {
    const std::string events = R"({"time": 0, "key": "w", "for": 0.3}, {"time": 0.1, "key": "xi_thumblx", "value": 0.5},
                                  {"time": 0.2, "key": "xi_thumblx", "value": 0.001})";
    EXPECT_EQ(press(events)[11].sidemove, 200);
    EXPECT_EQ(spans_of(press(events), Button::forward), "1-10 21-30");
    EXPECT_EQ(spans_of(press(events, {{"opposite_keys", "last"}}), Button::forward), "1-10");
}

TEST(KeyButtons, ATapShorterThanAFrameStillCounts) {
    const Played run = press(
        R"({"time": 0, "key": "space", "for": 0}, {"time": 0, "key": "f", "for": 0}, {"time": 0, "key": "mouse1", "for": 0},
                                {"time": 0, "key": "lctrl", "for": 0})");
    EXPECT_EQ(run[1].buttons, (Buttons{Button::jump, Button::use, Button::attack}));
    EXPECT_FALSE(run[2].buttons.any());
}

TEST(KeyButtons, ReleasingEitherKeyEndsAnAliasedAction) {
    const Played run =
        press_with(R"(<action name="Hop" onPress="1" onRelease="1"><key name="x"/><key name="y"/></action>)",
                   R"({"time": 0, "key": "x", "for": 1}, {"time": 0.1, "key": "y", "for": 0.1})",
                   {{"action_aliases.HOP", "Jump"}});
    EXPECT_EQ(spans_of(run, Button::jump), "1-20");
    EXPECT_EQ(run[1].actions, "Hop:press");
}

TEST(KeyButtons, CrouchTogglesByItsCvar) {
    const std::string taps = R"({"time": 0, "key": "lctrl", "for": 0.1}, {"time": 0.5, "key": "lctrl", "for": 0.1})";
    EXPECT_EQ(spans_of(press(taps), Button::duck), "1-10 51-60");
    EXPECT_EQ(spans_of(press(taps, {{"cvars.cl_crouchtoggle", "1"}}), Button::duck), "1-50");
}

TEST(KeyButtons, JumpOnlyStandsACryEnginePlayerUp) {
    const std::string events = R"({"time": 0, "key": "z", "for": 0.05}, {"time": 0.1, "key": "lctrl", "for": 1},
                                  {"time": 0.2, "key": "space", "for": 0.1})";
    const Played cry = press(events, {in_cryengine});
    EXPECT_EQ(spans_of(cry, Button::prone), "1-20");
    EXPECT_EQ(spans_of(cry, Button::duck), "11-20");
    EXPECT_EQ(spans_of(cry, Button::jump), "");
    EXPECT_EQ(spans_of(press(events), Button::prone), "");
    EXPECT_EQ(spans_of(press(events), Button::jump), "21-30");
}

TEST(KeyButtons, ProneNeedsTheGroundAndALeanLastsWhileItFires) {
    const Played run = press(
        R"({"time": 0, "key": "space", "for": 0}, {"time": 0.3, "key": "z", "for": 0}, {"time": 1, "key": "z", "for": 0},
                                {"time": 1.5, "key": "z", "for": 0}, {"time": 0, "key": "e", "for": 0.1})",
        {in_cryengine});
    EXPECT_EQ(spans_of(run, Button::prone), "101-150");
    EXPECT_EQ(spans_of(run, Button::leanright), "1-11");
}

TEST(KeyButtons, FlymodeStepsOnFromThePlayers) {
    const Played run = press(R"({"time": 0.1, "key": "f3", "for": 0}, {"time": 0.2, "key": "f3", "for": 0})",
                             {in_cryengine, {"player.flymode", "1"}});
    EXPECT_EQ(run.text("mode", 20), "fly");
    EXPECT_EQ(run.text("mode", 21), "air");
}

TEST(KeyView, PitchStopsAtItsLimitAndComesStraightBack) {
    const std::string events =
        R"({"time": 0, "key": "maxis_y", "value": 9000}, {"time": 0.1, "key": "maxis_y", "value": -100})";
    EXPECT_FLOAT_EQ(press(events).last().view.pitch, 89 - 6.6F);
    EXPECT_FLOAT_EQ(press(events, {in_cryengine}).last().view.pitch, 80 - 14.985F);
}

TEST(KeyView, TheLookStickIsUpAndHasADeadZone) {
    EXPECT_FLOAT_EQ(press(R"({"time": 0, "key": "xi_thumbry", "value": 1})")[100].view.pitch, -12.25F * 50 * 0.066F);
    EXPECT_EQ(press(R"({"time": 0, "key": "xi_thumbrx", "value": 0.04})", {in_cryengine, {"player.yaw", "-90"}})
                  .last()
                  .view.yaw,
              270);
}

TEST(KeyView, MassAndZeroGravityChangeCryEnginesSensitivity) {
    const std::string left = R"({"time": 0, "key": "maxis_x", "value": -100})";
    const Override load{"player.item_mass", "24.5"};
    EXPECT_FLOAT_EQ(press(left, {in_cryengine, load}).last().view.yaw, 0.333F * 45 * 0.8F);
    EXPECT_FLOAT_EQ(press(left, {in_cryengine, load, {"player.gravity", "0"}}).last().view.yaw, 0.333F * 70 * 0.9F);
}

TEST(KeyView, GoesOnFromATeleportsAngles) {
    const Played run =
        press(R"({"time": 0.5, "key": "maxis_x", "value": 100})",
              {{"teleports",
                R"([{"mins": [-9, -9, 0], "maxs": [9, 9, 9], "destination": [500, 0, 0], "angles": [0, 90, 0]}])"}});
    EXPECT_FLOAT_EQ(run.last().view.yaw, 90 - 6.6F);
}

}  // namespace
}  // namespace pmsim::test
