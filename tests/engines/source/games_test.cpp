#include "engines/source/moon.hpp"
#include "engines/trial.hpp"
#include "support/program.hpp"

// The recorded traces hold the games' rules to the bit. These are the figures, the events, and what no recording sets.
namespace pmsim::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Trial standing_in(const std::string& game, const std::string& segments, std::vector<Override> overrides = {}) {
    return {game, R"("player": {"feet": [0, 0, 0]}, "brushes": [)" + level_floor + R"(], "usercmds": )" + segments,
            std::move(overrides)};
}

double pace_in(const std::string& game, const std::string& keys, std::vector<Override> overrides = {}) {
    return standing_in(game, R"([{"seconds": 2, "keys": [)" + keys + "]}]", std::move(overrides)).last("speed");
}

/// The level speed after a jump from that speed along x.
double speed_after_jump(const std::string& game, const std::string& keys, std::vector<Override> overrides = {}) {
    return standing_in(game,
                       R"([{"frames": 40, "keys": [)" + keys + R"(]}, {"velocity": [900, 0, 0], "keys": ["jump")" +
                           (keys.empty() ? "" : ", " + keys) + "]}]",
                       std::move(overrides))
        .last("speed");
}

TEST(SourceGames, EachHasItsJumpAndItsPaces) {
    const auto height_in = [](const std::string& game) {
        return standing_in(game, R"([{"seconds": 1, "keys": ["jump"]}])").greatest("z") - 0.03125;
    };
    EXPECT_NEAR(height_in("css"), 54.75, 0.006);
    EXPECT_NEAR(height_in("tf2"), 50.04, 0.006);
    EXPECT_NEAR(height_in("hl2"), 20.15 + 36, 0.006);
    for (const auto& [game, keys, pace] :
         std::vector<std::tuple<std::string, std::string, double>>{{"css", R"("forward")", 250},
                                                                   {"css", R"("forward", "duck")", 85},
                                                                   {"css", R"("forward", "speed")", 130},
                                                                   {"tf2", R"("forward")", 240},
                                                                   {"tf2", R"("forward", "duck")", 80},
                                                                   {"tf2", R"("back")", 216},
                                                                   {"hl2", R"("forward")", 190},
                                                                   {"hl2", R"("forward", "duck")", 63.33},
                                                                   {"hl2", R"("forward", "walk")", 150},
                                                                   {"hl2", R"("forward", "speed")", 320}})
        EXPECT_NEAR(pace_in(game, keys), pace, 0.01) << game << " " << keys;
}

TEST(SourceGames, EachCutsAJumpToItsOwnSpeed) {
    EXPECT_NEAR(speed_after_jump("css", ""), 286, 0.01);
    EXPECT_EQ(speed_after_jump("css", "", {{"cvars.sv_enablebunnyhopping", "1"}}), 900);
    EXPECT_NEAR(speed_after_jump("tf2", ""), 288, 0.01);
    EXPECT_NEAR(speed_after_jump("tf2", "", {{"player.maxspeed", "500"}}), 600, 0.02);
    for (const auto& [keys, limit] : {std::pair{"", 285}, {R"("speed")", 352}, {R"("walk")", 225}, {R"("duck")", 209}})
        EXPECT_NEAR(speed_after_jump("hl2", keys), limit, 0.01) << keys;
}

TEST(SourceGames, TheCapIsAnEventOnlyWhenItActs) {
    for (const std::string game : {"css", "tf2", "hl2"}) {
        EXPECT_EQ(standing_in(game, R"([{"keys": ["jump"], "velocity": [900, 0, 0]}])").events(), "1 jump bhop_cap")
            << game;
        EXPECT_EQ(standing_in(game, R"([{"keys": ["jump"], "velocity": [99, 0, 0]}])").events(), "1 jump") << game;
    }
}

TEST(SourceGames, AKeyThatAGameDoesNotReadDrawsAWarning) {
    for (const auto& [game, path] :
         std::vector<std::pair<std::string, std::string>>{{"tf2", "cvars.sv_maxspeed"},
                                                          {"tf2", "cvars.mp_falldamage"},
                                                          {"hl2", "cvars.mp_falldamage"},
                                                          {"hl2", "player.maxspeed"},
                                                          {"source", "cvars.sv_enablebunnyhopping"},
                                                          {"css", "player.suit_power"}}) {
        const Trial trial = standing_in(game, R"([{"seconds": 1, "keys": ["forward"]}])", {{path, "1"}});
        EXPECT_THAT(trial.scenario.warnings, ElementsAre(HasSubstr(path + " has no effect in " + game)));
        EXPECT_NEAR(trial.last("speed"), pace_in(game, R"("forward")"), 0.01);
    }
}

TEST(SourceGames, TheSprintActionIsTheSpeedButton) {
    const auto pace_with_shift = [](const std::string& game) {
        return Trial(game, R"("player": {"feet": [0, 0, 0]}, "brushes": [)" + level_floor + R"(], "duration": 2,
            "inputs": [{"time": 0, "key": "w", "for": 3}, {"time": 0, "key": "lshift", "for": 3}])")
            .last("speed");
    };
    EXPECT_NEAR(pace_with_shift("css"), 130, 0.01);
    EXPECT_NEAR(pace_with_shift("hl2"), 320, 0.01);
}

TEST(SourceGames, ExplainNamesTheirOwnStages) {
    const auto explained = [](const std::string& name) {
        return run_pmsim({"run", "tests/conformance/source-games/" + name + ".json", "--explain", "1:400"}).out;
    };
    EXPECT_THAT(explained("css_hop_cap"), testing::AllOf(HasSubstr("bunnyhop cap"), HasSubstr("stamina")));
    EXPECT_THAT(explained("tf2_scout_double_jump"), testing::AllOf(HasSubstr("air jump"), HasSubstr("speed limit")));
    EXPECT_THAT(explained("hl2_after_the_tuck"), testing::AllOf(HasSubstr("jump boost"), HasSubstr("untuck")));
}

TEST(SourceGames, TheGameThatTheDocsAddInOneFilePlays) {
    EXPECT_THAT(contents_of(source_path("docs/contributing.md")),
                HasSubstr(contents_of(source_path("tests/engines/source/moon.hpp"))));
    const EngineInfo moon = source::moon::info();
    Scenario scenario = standing_in("source", R"([{"keys": ["jump"], "velocity": [900, 0, 0]}])").scenario;
    scenario.engine = &moon;
    const Frame jumped = rows_of(scenario).back();
    EXPECT_NEAR(jumped.velocity.x, 400, 0.01);
    EXPECT_NEAR(jumped.velocity.z, 200 - 130 * 0.015 * (1 + 0.5 * 400 / 900), 0.001);
    EXPECT_EQ(moon.columns.at(0).number(jumped), 1);
}

TEST(CounterStrikeSource, AStartingStaminaLowersTheJumpAndWearsOff) {
    const Trial trial =
        standing_in("css", R"([{"keys": ["jump"]}])", {{"player.stamina", "1015"}, {"cvars.easybhop", "1"}});
    EXPECT_EQ(trial.value("stamina", 0), 1015);
    EXPECT_NEAR(trial.last("vz"), (301.99338 - 6) * 0.81 - 12, 0.001);
    EXPECT_EQ(trial.last("stamina"), 0);
    EXPECT_EQ(standing_in("css", R"([{"frames": 10}])", {{"player.stamina", "1000"}}).last("stamina"), 850);
}

TEST(CounterStrikeSource, TheServersLimitHoldsAboveTheWeapons) {
    EXPECT_NEAR(pace_in("css", R"("forward")", {{"player.maxspeed", "400"}}), 320, 0.01);
    EXPECT_NEAR(pace_in("css", R"("forward", "speed")", {{"player.maxspeed", "400"}}), 208, 0.01);
}

TEST(CounterStrikeSource, ASegmentCanSwitchOnHeldJumps) {
    const Trial trial = standing_in("css", R"([{"frames": 100, "keys": ["jump"]},
        {"frames": 2, "keys": ["jump"], "cvars": {"sv_autobunnyhopping": 1}}])");
    EXPECT_THAT(frames_with(trial.rows, Event::jump), ElementsAre(1, 101));
}

TEST(TeamFortress, EachClassHasItsSpeedHealthAndEyes) {
    for (const auto& [name, pace, health, eyes] :
         std::vector<std::tuple<std::string, double, double, int>>{{"scout", 400, 125, 65},
                                                                   {"soldier", 240, 200, 68},
                                                                   {"pyro", 300, 175, 68},
                                                                   {"demoman", 280, 175, 68},
                                                                   {"heavy", 230, 300, 75},
                                                                   {"engineer", 300, 125, 68},
                                                                   {"Medic", 320, 150, 75},
                                                                   {"sniper", 300, 125, 75},
                                                                   {"spy", 320, 125, 75}}) {
        EXPECT_NEAR(pace_in("tf2", R"("forward")", {{"player.class", name}}), pace, 0.01) << name;
        const auto in_water_to = [chosen = Override{"player.class", name}](int top) {
            const std::string water = R"([{"mins": [-99, -99, 0], "maxs": [99, 99, )" + std::to_string(top) + "]}]";
            return standing_in("tf2", "[{}]", {chosen, {"water", water}});
        };
        EXPECT_EQ(in_water_to(eyes).last("waterlevel"), 2) << name;
        EXPECT_EQ(in_water_to(eyes + 1).last("waterlevel"), 3) << name;
        EXPECT_EQ(in_water_to(1).last("health"), health) << name;
    }
    EXPECT_EQ(Trial("tf2", R"("usercmds": [{}])").last("health"), 200);
}

TEST(TeamFortress, AFallTakesAShareOfTheClassesFullHealth) {
    const Trial trial = Trial("tf2", R"("brushes": [)" + level_floor + R"(], "usercmds": [{}],
        "player": {"class": "heavy", "health": 100, "origin": [0, 0, 5], "velocity": [0, 0, -900]})");
    EXPECT_EQ(trial.last("health"), 54);
    EXPECT_EQ(trial.events(), "1 land fall_damage");
}

TEST(TeamFortress, AScoutIsJoltedOnlyByTheHardestLandingsAndSlides) {
    const auto is_jolted = [](const std::string& name, const std::string& velocity) {
        return Trial("tf2",
                     R"("brushes": [{"mins": [26, -99, 0], "maxs": [99, 99, 999]}, )" + level_floor +
                         R"(], "player": {"origin": [0, 0, 5]}, "usercmds": [{}])",
                     {{"player.class", name}, {"player.velocity", velocity}})
                   .last("punch_roll") != 0;
    };
    EXPECT_TRUE(is_jolted("spy", "[0, 0, -400]"));
    EXPECT_FALSE(is_jolted("scout", "[0, 0, -570]"));
    EXPECT_TRUE(is_jolted("scout", "[0, 0, -590]"));
    EXPECT_TRUE(is_jolted("spy", "[600, 0, -99]"));
    EXPECT_FALSE(is_jolted("scout", "[1150, 0, -99]"));
    EXPECT_TRUE(is_jolted("scout", "[1170, 0, -99]"));
}

TEST(TeamFortress, TheBackwardLimitIsACvar) {
    EXPECT_NEAR(pace_in("tf2", R"("back")", {{"cvars.tf_clamp_back_speed", "0.5"}}), 120, 0.01);
    EXPECT_NEAR(pace_in("tf2", R"("back")", {{"cvars.tf_clamp_back_speed", "1"}}), 240, 0.01);
}

TEST(TeamFortress, AKeyReachesAnOwnLimitOfUpTo520) {
    EXPECT_NEAR(pace_in("tf2", R"("forward")", {{"player.maxspeed", "500"}}), 500, 0.01);
    EXPECT_NEAR(pace_in("tf2", R"("moveleft")", {{"player.maxspeed", "750"}}), 520, 0.01);
    EXPECT_NEAR(
        standing_in("tf2", R"([{"seconds": 2, "forwardmove": 449}])", {{"player.maxspeed", "500"}}).last("speed"), 449,
        0.01);
}

TEST(TeamFortress, TheLimitsOnDuckingCanBeLifted) {
    const auto ducks_with = [](const std::string& limited, const std::string& height) {
        const Trial trial =
            standing_in("tf2", R"([{"repeat": 4, "usercmds": [{"frames": 15, "keys": ["duck"]}, {"frames": 15}]}])",
                        {{"cvars.tf_clamp_airducks", limited}, {"player.feet.2", height}});
        return frames_with(trial.rows, Event::duck).size();
    };
    EXPECT_EQ(ducks_with("1", "5000"), 2U);
    EXPECT_EQ(ducks_with("0", "5000"), 4U);
    EXPECT_EQ(ducks_with("1", "0"), 1U);
    EXPECT_EQ(ducks_with("0", "0"), 4U);
}

TEST(TeamFortress, TheSecondJumpIsAJumpAndNoJumpbug) {
    const std::string presses = R"([{"repeat": 3, "usercmds": [{"keys": ["jump"]}, {"frames": 9}]}])";
    EXPECT_EQ(standing_in("tf2", presses, {{"player.class", "scout"}}).events(), "1 jump; 11 jump");
    EXPECT_EQ(standing_in("tf2", presses).events(), "1 jump");
}

TEST(HalfLife2, EachGaitHasItsCvar) {
    EXPECT_NEAR(pace_in("hl2", R"("forward", "walk")", {{"cvars.hl2_walkspeed", "90"}}), 90, 0.01);
    EXPECT_NEAR(pace_in("hl2", R"("forward")", {{"cvars.hl2_normspeed", "210"}}), 210, 0.01);
    EXPECT_NEAR(pace_in("hl2", R"("forward", "speed")", {{"cvars.hl2_sprintspeed", "280"}}), 280, 0.01);
    EXPECT_NEAR(pace_in("hl2", R"("forward", "speed")", {{"cvars.hl2_sprintspeed", "400"}}), 320, 0.01);
}

TEST(HalfLife2, ASprintNeedsPowerUnlessThatIsEndless) {
    const std::string sprint = R"([{"seconds": 9, "keys": ["forward", "speed"]}])";
    EXPECT_NEAR(standing_in("hl2", sprint).last("speed"), 190, 0.01);
    const Trial endless = standing_in("hl2", sprint, {{"cvars.sv_infinite_aux_power", "1"}});
    EXPECT_NEAR(endless.last("speed"), 320, 0.01);
    EXPECT_EQ(endless.last("suit_power"), 100);
    EXPECT_NEAR(pace_in("hl2", R"("forward", "speed")", {{"player.suit_power", "9.9"}}), 190, 0.01);
}

TEST(HalfLife2, AnyGaitAtTheSprintsSpeedUsesPower) {
    const Trial trial =
        standing_in("hl2", R"([{"frames": 101, "keys": ["forward"]}])", {{"cvars.hl2_normspeed", "320"}});
    EXPECT_NEAR(trial.last("suit_power"), 100 - 1.5 * 12.5, 0.001);
}

TEST(HalfLife2, BackHoppingGainsWhatTheCapWouldTake) {
    const Trial trial = Trial::recorded("source-games/hl2_back_hopping");
    std::vector<double> speeds;
    for (const std::uint64_t frame : frames_with(trial.rows, Event::jump))
        speeds.push_back(trial.value("speed", frame));
    speeds.resize(7);
    EXPECT_THAT(speeds,
                testing::Pointwise(testing::DoubleNear(0.06), {352.0, 452.8, 642.2, 998.3, 1667.8, 2926.5, 3500.0}));
}

}  // namespace
}  // namespace pmsim::test
