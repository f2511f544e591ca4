#include <cmath>

#include "engines/trial.hpp"

// The recorded traces hold most rules to the bit. These are the events, the figures, and what no recording reaches.
namespace pmsim::test {
namespace {

Trial in_doom(const std::string& keys, std::vector<Override> overrides = {}) {
    return {"idtech4", keys, std::move(overrides)};
}

Trial on_doom_floor(const std::string& usercmds, std::vector<Override> overrides = {}) {
    return in_doom(R"("player": {"feet": [0, 0, 0]}, "brushes": [)" + level_floor + R"(], "usercmds": )" + usercmds,
                   std::move(overrides));
}

TEST(Doom3, NamesTheEventsOfRecordedRuns) {
    EXPECT_EQ(Trial::recorded("idtech4/jump_held_and_released").events(), "1 jump; 38 land; 58 jump; 95 land");
    EXPECT_EQ(Trial::recorded("idtech4/waterjump").events(), "61 waterjump; 114 land");
    EXPECT_EQ(Trial::recorded("idtech4/stairs_down").events(), "");
}

TEST(Doom3, ThawingOnTheGroundIsNoLanding) {
    const Trial trial = on_doom_floor(R"([{}, {"influence": 2}, {"influence": 0}])");
    EXPECT_EQ(trial.rows[1].ground, "floor");
    EXPECT_EQ(trial.rows[2].ground, "");
    EXPECT_EQ(trial.value("onground", 2), 0);
    EXPECT_EQ(trial.value("onground", 3), 1);
    EXPECT_EQ(trial.events(), "");
}

TEST(Doom3, AFrameIsAWholeNumberOfMilliseconds) {
    const auto msec_at = [](const std::string& key, const std::string& value) {
        return in_doom(R"("usercmds": [{}])", {{key, value}}).last("msec");
    };
    EXPECT_EQ(msec_at("fps_max", "null"), 16);
    EXPECT_EQ(msec_at("fps_max", "60"), 16);
    EXPECT_EQ(msec_at("tickrate", "144"), 6);
    EXPECT_EQ(msec_at("frametime", "0.0166"), 17);
    EXPECT_EQ(msec_at("fps_max", "1"), 1000);
    EXPECT_EQ(in_doom(R"("fps_max": 60, "usercmds": [{"frames": 125}])").last("time"), 2);
}

TEST(Doom3, TheTraceShowsTheCommandAsSent) {
    const Trial trial = in_doom(R"("usercmds": [{"forwardmove": 400, "sidemove": -3.9, "upmove": -200,
        "buttons": ["jump"], "yaw": 540, "pitch": -0.01, "roll": 90, "influence": 1}])");
    EXPECT_EQ(trial.last("forwardmove"), 127);
    EXPECT_EQ(trial.last("sidemove"), -3);
    EXPECT_EQ(trial.last("upmove"), 0);
    EXPECT_EQ(trial.last("cmd_yaw"), -32768);
    EXPECT_EQ(trial.last("yaw"), 180);
    EXPECT_EQ(trial.last("cmd_pitch"), -1);
    EXPECT_EQ(trial.last("cmd_roll"), 16384);
    EXPECT_EQ(trial.last("speed"), 0);
}

TEST(Doom3, ARunPeaksBelowTheRunningSpeedUnlessItNeverTires) {
    const std::string run = R"([{"seconds": 2, "keys": ["forward", "run"]}])";
    EXPECT_NEAR(on_doom_floor(run).greatest("speed"), 182, 0.5);
    EXPECT_NEAR(on_doom_floor(run, {{"cvars.pm_stamina", "0"}}).last("speed"), 220, 0.001);
    EXPECT_NEAR(on_doom_floor(run, {{"player.stamina", "0"}}).last("speed"), 140, 0.001);
}

TEST(Doom3, AJumpIsAsHighUnderAnyGravity) {
    const std::string jump = R"([{"seconds": 1, "keys": ["jump"]}])";
    EXPECT_NEAR(on_doom_floor(jump).value("vz", 1) + 1066 * 0.016, 319.9, 0.05);
    for (const char* gravity : {"200", "1066"})
        EXPECT_NEAR(on_doom_floor(jump, {{"cvars.g_gravity", gravity}}).greatest("z"), 48.25, 0.04) << gravity;
}

TEST(Doom3, FeetStandOnWhateverGravityMakesTheFloor) {
    const Trial trial = in_doom(R"("gravity_vector": [0, 0, 800], "player": {"feet": [0, 0, -64]}, "brushes": [)" +
                                level_floor + R"(], "usercmds": [{"frames": 9}])");
    EXPECT_EQ(trial.value("z", 0), -64.25);
    EXPECT_EQ(trial.last("z"), -64.25);
    EXPECT_EQ(trial.rows.back().ground, "floor");
}

TEST(Doom3, GravityThatRoundsToStraightDownKeepsTheWorldsAxes) {
    const Trial trial = in_doom(R"("gravity_vector": [0.01, 0, -1066], "usercmds": [{"pitch": 45, "yaw": 90}])");
    EXPECT_EQ(trial.last("forward_x"), in_doom(R"("usercmds": [{"pitch": 45, "yaw": 90}])").last("forward_x"));
}

TEST(Doom3, ADeadPlayerHangsInTheAir) {
    const Trial trial = in_doom(R"("player": {"health": 0, "velocity": [100, 0, 0]}, "usercmds": [{"frames": 9}])");
    EXPECT_EQ(trial.rows.back().origin, Vec3{});
    EXPECT_EQ(trial.rows.back().velocity, (Vec3{100, 0, 0}));
}

TEST(Doom3, ALongFrameOfNoclipFrictionStopsThePlayer) {
    const Trial trial =
        in_doom(R"("fps_max": 10, "player": {"noclip": true, "velocity": [900, 0, 0]}, "usercmds": [{}])");
    EXPECT_EQ(trial.rows.back().velocity, Vec3{});
}

TEST(Doom3, AKnockbackDoesNotRestartARunningTimer) {
    const Trial trial =
        on_doom_floor(R"([{"repeat": 2, "usercmds": [{"knockback": {"velocity": [50, 0, 0], "msec": 100}}]}])");
    EXPECT_EQ(trial.last("move_timer"), 68);
    // Without grip a frame's gravity is added, and following the ground turns it into level speed.
    const double gravity = 1066 * 0.016;
    EXPECT_NEAR(trial.last("vx"), std::hypot(std::hypot(50, gravity) + 50, gravity), 0.01);
}

TEST(Doom3, ASegmentOfNoFramesDoesNotApplyItsKeys) {
    EXPECT_EQ(on_doom_floor(R"([{"frames": 0, "set_view_angles": [0, 90, 0]}, {}])").last("yaw"), 0);
}

TEST(Doom3, ASegmentCanBoostAndChangeCvars) {
    const std::string keys = R"("usercmds": [{"boost": [70, 0, 0], "cvars": {"g_gravity": -1000}}])";
    EXPECT_EQ(in_doom(keys).rows.back().velocity, (Vec3{70, 0, 16}));
    EXPECT_EQ(in_doom(keys, {{"gravity_vector", "[0, 500, 0]"}}).rows.back().velocity, (Vec3{70, 8, 0}));
}

}  // namespace
}  // namespace pmsim::test
