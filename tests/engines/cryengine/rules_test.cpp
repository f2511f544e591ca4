#include "engines/cryengine/fixtures.hpp"

namespace pmsim::test {
namespace {

TEST(CryController, DuckWinsOverProneAndProneCannotJump) {
    const Played run = play(R"({"keys": ["duck", "prone"]}, {"keys": ["prone", "jump"]}, {})");
    EXPECT_EQ(run.text("stance", 1), "crouch");
    EXPECT_EQ(run.text("stance", 2), "prone");
    EXPECT_EQ(run[2].duck_state, DuckState::ducked);
    EXPECT_EQ(run.text("stance", 3), "stand");
    EXPECT_THAT(run.frames(Event::jump), IsEmpty());
}

TEST(CryController, StandsUpOnlyWhereThereIsRoom) {
    const Played run =
        play(R"({"seconds": 2, "keys": ["forward"]})",
             {{"player.ducked", "true"}, beside_the_floor(R"({"mins": [-9, -9, 1.5], "maxs": [9, 2, 3]})")});
    for (std::size_t frame = 1; frame < run.rows.size(); ++frame)
        EXPECT_EQ(run.text("stance", frame), run[frame - 1].origin.y < 2.4 ? "crouch" : "stand") << frame;
}

TEST(CryController, ShowsPaceLeanAndTarget) {
    const Played run = play(R"({"keys": ["leanright"]}, {"keys": ["moveright", "sprint"]},
                               {"keys": ["forward", "sprint", "duck"]}, {"keys": ["back", "prone", "leanleft"]})");
    const std::array paces{0.0, 2.0, 0.4, 1.0};
    const std::array leans{1.0, 0.0, 0.0, -0.65};
    for (std::size_t i = 0; i < paces.size(); ++i) {
        EXPECT_NEAR(run.number("pseudo_speed", i + 1), paces[i], 1e-6);
        EXPECT_NEAR(run.number("lean", i + 1), leans[i], 1e-6);
    }
    EXPECT_EQ(run.number("target_y", 1), 1);
    EXPECT_EQ(run.number("target_x", 2), 1);
    EXPECT_EQ(play(R"({"keys": ["leanright"]})", {no_gravity}).number("lean", 1), 0);
}

TEST(CryRequest, PitchIsLimitedByPosture) {
    const auto limits = [](const std::string& keys) {
        const Played run =
            play(R"({"frames": 2, "pitch": -89, )" + keys + R"(}, {"pitch": 89, )" + keys + "}", {ladder_ahead});
        return std::array{run[2].view.pitch, run[3].view.pitch};
    };
    EXPECT_THAT(limits(R"("keys": [])"), ElementsAre(-80, 80));
    EXPECT_THAT(limits(R"("keys": ["prone"])"), ElementsAre(-45, 35));
    EXPECT_THAT(limits(R"("keys": ["use"])"), ElementsAre(-80, 40));
}

TEST(CryRequest, TheFilterHasADeadZoneAndCanBeSwitchedOff) {
    EXPECT_EQ(speed(steady(R"("forwardmove": 0.09)")), 0);
    const Played run = play(R"({"forwardmove": 1})", {{"cvars.pl_inputAccel", "0"}, {"cvars.inertiaAccel", "0"}});
    EXPECT_EQ(run.number("move_y", 1), 1);
    EXPECT_EQ(run.number("req_y", 1), 3.5);
    EXPECT_EQ(run[1].velocity.y, 3.5);
}

TEST(CryRequest, TheDefaultFrameIsASixtiethOfASecond) {
    const Played run = play(R"({"seconds": 1})", {{"fps_max", "null"}});
    EXPECT_EQ(run.last().number, 60);
    EXPECT_FLOAT_EQ(run.last().msec, 1000.0F / 60);
}

TEST(CryJump, LeansDownhillOnASteepSlope) {
    const Played run = play(R"({"keys": ["jump"]})", {slope_of(48)});
    // The normal is (0, -0.74314, 0.66913), which is 0.83826 of the way to upright.
    EXPECT_NEAR(run.number("req_y", 1), -0.74314 * (1 - 0.83826) * std::sqrt(2 * 9.81), millimetre);
    EXPECT_EQ(play(R"({"keys": ["jump"]})", {slope_of(30)}).number("req_y", 1), 0);
}

TEST(CryJump, AnUpwardBoostOrGravityLeavesTheGround) {
    EXPECT_NEAR(play(R"({"boost": [0, 0, 5]})")[1].velocity.z, (5 - 0.0981) * 0.995, millimetre);
    const Played lifted = play(R"({"frames": 2, "cvars": {"p_gravity_z": 2}})");
    EXPECT_FALSE(lifted[1].on_ground);
    EXPECT_EQ(lifted.text("mode", 2), "air");
}

TEST(CryFall, TheDeadTakeNoCommands) {
    const Played run =
        play(R"({"seconds": 3}, {"seconds": 1, "keys": ["forward", "jump"], "yaw": 90})", {{"player.origin.2", "20"}});
    EXPECT_THAT(run.frames(Event::death), ElementsAre(243));
    EXPECT_TRUE(is_near(run.last().origin, {0, 0, 0.001}));
    EXPECT_EQ(run.last().view.yaw, 0);
}

TEST(CryFall, AFatalSpeedBelowTheSafeOneKillsOutright) {
    EXPECT_EQ(steady(forward_key, {{"player.origin.2", "10"}, {"cvars.pl_fallDamage_SpeedFatal", "8"}}).health, 0);
}

TEST(CryLadder, NeedsANewPressOfUseWithinReach) {
    const Played run = play(R"({"seconds": 1, "keys": ["use", "forward"]})", {ladder_ahead, {"player.origin.1", "-1"}});
    EXPECT_TRUE(std::ranges::none_of(run.rows, &Frame::on_ladder));
}

TEST(CryLadder, LetsGoOnUseASideStepOrTheGround) {
    const auto holds_after = [](const std::string& segment) {
        return play(R"({"keys": ["use"]}, {"seconds": 1, "keys": ["forward"]}, )" + segment, {ladder_ahead})
            .last()
            .on_ladder;
    };
    EXPECT_TRUE(holds_after(R"({"sidemove": 0.5})"));
    EXPECT_TRUE(holds_after(R"({"seconds": 0.5, "keys": ["back"]})"));
    EXPECT_FALSE(holds_after(R"({"sidemove": -0.6})"));
    EXPECT_FALSE(holds_after(R"({"keys": ["use"]})"));
    EXPECT_FALSE(holds_after(R"({"seconds": 2, "keys": ["back"]})"));
}

TEST(CryLadder, HopsOffTheTop) {
    const Frame top =
        play(R"({"keys": ["use"]}, {"seconds": 9, "keys": ["forward"], "until": "not onladder"})", {ladder_ahead})
            .last();
    EXPECT_NEAR(top.origin.z, 4, 0.01);
    EXPECT_TRUE(is_near(top.velocity, {0, 1.5, 2.4}));
}

TEST(CrySwim, LeapsFromTheSurfaceAndFallsBack) {
    const Played run = play(R"({"keys": ["jump"]}, {"seconds": 9})", {water_up_to(20), {"player.origin.2", "18.65"}});
    EXPECT_THAT(run.frames(Event::jump), ElementsAre(1));
    EXPECT_EQ(run[1].velocity.z, 8);
    EXPECT_EQ(run.text("mode", highest_row(run).number), "air");
    // The plunge ends more than a metre down, beyond the surface's pull.
    EXPECT_EQ(run.last().water_level, 3);
    EXPECT_TRUE(is_near(run.last().velocity, {}));
}

TEST(CrySwim, EndsWhereTheWaterIsShallow) {
    const Played run = play(R"({"seconds": 9, "keys": ["forward"]})", {slope_of(10), water_up_to(2.5)});
    EXPECT_EQ(run[0].water_level, 3);
    const auto walking =
        std::ranges::find_if(run.rows, [&](const Frame& row) { return run.text("mode", row.number) != "swim"; });
    ASSERT_NE(walking, run.rows.end());
    EXPECT_NEAR(walking->origin.z, 1.2, 0.02);
    EXPECT_EQ(walking->water_level, 1);
    EXPECT_EQ(run.last().water_level, 0);
}

TEST(CrySwim, SidewaysBackAndSprintingUpHaveTheirFactors) {
    const Override deep = water_up_to(200);
    constexpr double full = 3.86667;
    EXPECT_NEAR(speed(steady(R"("keys": ["moveleft"])", {deep})), full * 0.9, millimetre);
    EXPECT_NEAR(speed(steady(R"("keys": ["back"])", {deep})), full * 0.8, millimetre);
    EXPECT_NEAR(steady(R"("keys": ["forward", "sprint"], "pitch": -30)", {deep}).velocity.z, full * 1.5 * 1.5 / 2,
                millimetre);
}

TEST(CryFlight, ThrustIsNormalisedAndThenScaled) {
    const Frame end = steady(R"("keys": ["back", "moveright", "jump"])", {no_gravity});
    const double part = 3.6 / std::sqrt(3.0);
    EXPECT_TRUE(is_near(end.velocity, {0.75 * part, -0.7 * part, part}));
}

TEST(CryFlight, OnlyTheSecondModePassesThroughWalls) {
    const Override wall = beside_the_floor(R"({"mins": [-9, 2, 0], "maxs": [9, 3, 9]})");
    EXPECT_NEAR(steady(forward_key + R"(, "flymode": 1)", {wall}).origin.y, 1.599, millimetre);
    EXPECT_EQ(speed(steady(R"("keys": ["forward", "sprint"], "flymode": 2)", {wall})), 300);
}

}  // namespace
}  // namespace pmsim::test
