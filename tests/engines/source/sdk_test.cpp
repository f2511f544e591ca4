#include "engines/trial.hpp"

// The recorded traces hold most rules to the bit. These are the events, the figures, and what no recording reaches.
namespace pmsim::test {
namespace {

Trial in_source(const std::string& keys, std::vector<Override> overrides = {}) {
    return {"source", keys, std::move(overrides)};
}

TEST(Source, NamesTheEventsOfRecordedRuns) {
    for (const auto& [name, events] : std::vector<std::pair<std::string, std::string>>{
             {"jump_held_does_not_repeat", "4 jump; 47 land; 76 jump; 119 land"},
             {"jumpbug_avoids_damage", "61 jump jumpbug unduck; 104 land"},
             {"rampslide_until_slow", "4-131 rampslide; 132 land"},
             {"slope_bounce_30deg_tickrate_66", "5 land fall_damage; 6 slope_bounce"},
             {"slope_sticks_30deg_tickrate_66", "5 land fall_damage"},
             {"duck_timing_on_ground", "28 duck; 85 unduck; 165 duck; 207 unduck"},
             {"pushfield_level_hands_over_speed", "49 push_boost"},
             {"waterjump_onto_bank", "20 waterjump; 60 land"},
             {"ladder_descend_and_jump_off", "150 land"},
             {"teleport_and_gravity_zone", "42 teleport; 111 jump"},
             {"stuck_start_is_nudged_free", "65-136 stuck; 137 land"},
         }) {
        EXPECT_EQ(Trial::recorded("source/" + name).events(), events) << name;
    }
}

TEST(Source, AFallThatStrikesAnEdgeAndSlidesOffIsAnEdgebug) {
    const Trial trial = in_source(R"("brushes": [{"mins": [-64, -64, -64], "maxs": [0, 64, 0]}],
        "player": {"origin": [13, 0, 3], "velocity": [400, 0, -900]}, "usercmds": [{"frames": 3}])");
    EXPECT_EQ(trial.events(), "1 edgebug");
    EXPECT_EQ(trial.value("vz", 1), -6);
    EXPECT_EQ(trial.last("health"), 100);
}

TEST(Source, AFatalFallIsLabelledButThePlayerWalksOn) {
    const Trial trial = in_source(R"("cvars": {"mp_falldamage": 1}, "brushes": [)" + level_floor + R"(],
        "player": {"origin": [0, 0, 5], "velocity": [0, 0, -1468], "health": 150.9},
        "usercmds": [{"seconds": 1, "keys": ["forward"]}])");
    EXPECT_EQ(trial.events(), "1 land fall_damage death");
    EXPECT_EQ(trial.last("health"), -50);
    EXPECT_NEAR(trial.last("speed"), 320, 0.001);
}

TEST(Source, AStandingJumpDependsOnTheTickrate) {
    struct Figure {
        std::string tickrate;
        double first_vz;
        double height;
    };
    for (const Figure& figure :
         {Figure{"33", 231.96, 40.96}, Figure{"66", 250.15, 42.98}, Figure{"null", 250.33, 43.01},
          Figure{"100", 256.33, 43.67}, Figure{"128", 258.95, 43.95}}) {
        const Trial trial = in_source(R"("brushes": [)" + level_floor + R"(], "player": {"feet": [0, 0, 0]},
            "usercmds": [{"seconds": 1, "keys": ["jump"]}])",
                                      {{"tickrate", figure.tickrate}});
        EXPECT_NEAR(trial.value("vz", 1), figure.first_vz, 0.006) << figure.tickrate;
        EXPECT_NEAR(trial.greatest("z") - trial.value("z", 0), figure.height, 0.006) << figure.tickrate;
    }
}

TEST(Source, TimeCountsTicksOf32Bits) {
    const std::string keys = R"("usercmds": [{"frames": 1000}])";
    EXPECT_EQ(in_source(keys).last("time"), 1000 * static_cast<double>(0.015F));
    EXPECT_EQ(in_source(keys).last("msec"), 15);
    EXPECT_EQ(in_source(keys, {{"tickrate", "66"}}).last("time"), 1000 * static_cast<double>(0.015151516F));
    EXPECT_EQ(in_source(keys, {{"frametime", "0.02"}, {"fps_max", "300"}}).last("msec"), 20);
    EXPECT_EQ(in_source(keys, {{"tickrate", "10"}}).last("msec"), 100);
    EXPECT_EQ(in_source(keys, {{"tickrate", "1000"}}).last("msec"), 1);
}

TEST(Source, LavaCountsAsSlime) {
    const auto rise_in = [](const std::string& liquid) {
        return in_source(R"("cvars": {"sv_friction": 0, "sv_accelerate": 0}, "usercmds": [{"keys": ["jump"]}],
            "water": [{"mins": [-99, -99, -99], "maxs": [99, 99, 99]}])",
                         {{"water.0.contents", liquid}})
            .last("vz");
    };
    EXPECT_EQ(rise_in("water"), 100);
    EXPECT_EQ(rise_in("slime"), 80);
    EXPECT_EQ(rise_in("lava"), 80);
}

TEST(Source, WallsReboundOnlyWhileRisingSlowly) {
    const auto after_wall = [](const std::string& vz) {
        return in_source(R"("cvars": {"sv_bounce": 1}, "brushes": [{"mins": [20, -99, -99], "maxs": [99, 99, 999]}],
            "player": {"velocity": [400, 0, 0]}, "usercmds": [{}])",
                         {{"player.velocity.2", vz}})
            .last("vx");
    };
    EXPECT_EQ(after_wall("100"), -300);
    EXPECT_EQ(after_wall("200"), 0);
    EXPECT_EQ(after_wall("-100"), 0);
}

TEST(Source, ALadderIsSolidAndCanBeStoodOn) {
    const Trial trial = in_source(R"("ladders": [{"name": "rungs", "mins": [-8, -8, -99], "maxs": [8, 8, 0]}],
        "player": {"feet": [0, 0, 0]}, "usercmds": [{"frames": 9}])");
    EXPECT_EQ(trial.rows.back().ground, "rungs");
    EXPECT_EQ(trial.last("z"), 0.03125);
}

TEST(Source, ATriggerOfSeveralBrushesFiresOnceInATick) {
    const auto push_from_two_brushes = [](bool one_trigger) {
        Trigger brush{{"", make_box({{-99, -99, -99}, {99, 99, 99}})}, Trigger::Kind::push, {50, 0, 0}};
        WorldParts parts{.triggers = {brush, brush}};
        parts.triggers.back().continues = one_trigger;
        Scenario scenario = scenario_from(R"({"engine": "source", "usercmds": [{}]})");
        scenario.setup.world = std::make_shared<const World>(std::move(parts));
        return Trial(scenario).last("bvx");
    };
    EXPECT_EQ(push_from_two_brushes(true), 50);
    EXPECT_EQ(push_from_two_brushes(false), 100);
}

TEST(Source, OnlyTheFirstTeleportActsAndNothingAtItsDestination) {
    const Trial trial = in_source(R"("teleports": [
          {"mins": [-9, -9, -9], "maxs": [9, 9, 9], "destination": [500, 0, 0]},
          {"mins": [-9, -9, -9], "maxs": [9, 9, 9], "destination": [700, 0, 0], "angles": [0, 90, 0]}],
        "pushfields": [{"mins": [490, -9, -9], "maxs": [510, 9, 9], "velocity": [0, 50, 0]}],
        "usercmds": [{"frames": 2}])");
    EXPECT_EQ(trial.value("x", 1), 500);
    EXPECT_EQ(trial.value("bvy", 1), 0);
    EXPECT_EQ(trial.value("bvy", 2), 50);
    EXPECT_EQ(trial.value("yaw", 2), 0);
}

TEST(Source, ASegmentCanBoostAndChangeCvars) {
    const Trial trial = in_source(R"("usercmds": [{"boost": [5000, 0, 0], "cvars": {"sv_gravity": 0}}])");
    EXPECT_EQ(trial.rows.back().velocity, (Vec3{3500, 0, 0}));
}

}  // namespace
}  // namespace pmsim::test
