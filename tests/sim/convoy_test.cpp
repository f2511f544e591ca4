#include "sim/convoy.hpp"

#include <gmock/gmock.h>

#include "input/playing.hpp"
#include "support/row_bits.hpp"

namespace pmsim::test {
namespace {

/// Runs of several rates and lengths, some of which teleport, stop or meet a cap.
Scenario varied_run(std::size_t lane) {
    return on_floor(
        R"([{"until": "x > 150", "seconds": 0.6, "keys": ["forward"]},
                        {"repeat": 3, "usercmds": [{"keys": ["jump"]}, {"until": "land", "seconds": 1, "keys": ["moveleft"], "yaw_step": 0.7}]},
                        {"boost": [0, 90, 0], "seconds": 0.6, "keys": ["duck"]}, {"seconds": 0.5, "keys": ["back"]}])",
        {{"fps_max", std::to_string(30 + 17 * lane)},
         {"player.yaw", std::to_string(5 * lane)},
         {"stop", lane % 5 == 0 ? "count(jump) == 2 and vz < 0" : "null"},
         {"teleports",
          R"([{"mins": [200, 40, 0], "maxs": [900, 900, 99], "destination": [0, -900, 0], "angles": [0, 77, 0]}])"}});
}

/// Returns the events that were seen.
template <class ScenarioFor>
Events expect_same_rows_as_alone(ScenarioFor scenario_for) {
    std::vector<Scenario> scenarios;
    std::vector<pmsim::Run> runs;
    std::vector<std::vector<Frame>> alone;
    runs.reserve(lane_count);
    Convoy convoy;
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
        EXPECT_TRUE(Convoy::suits(scenarios.emplace_back(scenario_for(lane))));
        alone.push_back(rows_of(scenarios.back()));
        convoy.add(runs.emplace_back(scenarios.back()), scenarios.back());
    }
    Events seen;
    std::size_t number = 0;
    for (LaneSet going = lane_set_of(lane_count) - 1; going != 0; going = convoy.advance(going), ++number) {
        for (std::size_t lane = 0; lane < lane_count; ++lane) {
            EXPECT_EQ(has_lane(going, lane), number < alone[lane].size()) << lane;
            if (!has_lane(going, lane)) continue;
            const Frame& row = runs[lane].frame();
            const Frame& expected = alone[lane].at(number);
            EXPECT_EQ(row_bits(row), row_bits(expected)) << lane << " " << number;
            EXPECT_EQ(
                std::tuple(row.number, row.time, row.buttons.bits(), row.sidemove, row.timeouts.count),
                std::tuple(number, expected.time, expected.buttons.bits(), expected.sidemove, expected.timeouts.count));
            seen.add(row.events);
        }
    }
    return seen;
}

TEST(Convoy, GivesEachRunTheRowsThatItHasAlone) {
    const Events seen = expect_same_rows_as_alone(varied_run);
    EXPECT_TRUE(seen.has(Event::teleport) && seen.has(Event::land) && seen.has(Event::duck));
}

TEST(Convoy, SharesTheCommandsOnlyOfRunsThatMustHaveTheSame) {
    const ScenarioSource source("test.json", R"({
        "brushes": [{"mins": [-999, -999, -9], "maxs": [999, 999, 0]}], "player": {"feet": [0, 0, 0]},
        "usercmds": [{"seconds": 0.5, "keys": ["forward"]}, {"boost": [0, 0, 200]}, {"seconds": 1, "keys": ["moveleft"], "yaw_step": 1}]})",
                                {});
    const std::array<Override, 8> changes{
        {{"stop", "frame == 20"},
         {"fps_max", "72"},
         {"player.yaw", "3"},
         {"cvars.sv_gravity", "400"},
         {"usercmds.0.seconds", "0.4"},
         {"teleports",
          R"([{"mins": [60, -9, 0], "maxs": [70, 9, 99], "destination": [0, 500, 0], "angles": [0, 77, 0]}])"},
         {"player.velocity", "[9, 0, 0]"},
         {"cvars.sv_friction", "1"}}};
    const Events seen = expect_same_rows_as_alone(
        [&](std::size_t lane) { return source.build(std::array{changes.at(lane % changes.size())}); });
    EXPECT_TRUE(seen.has(Event::teleport));
}

TEST(Convoy, EndsOnlyTheRunThatFails) {
    const std::string input =
        R"*([{"frames": 9, "keys": ["forward"]}, {"boost": ["1 / (yaw - 3)", 0, 0], "frames": 9}])*";
    std::vector<pmsim::Run> runs;
    runs.reserve(6);
    Convoy convoy;
    for (int yaw = 0; yaw < 6; ++yaw) {
        const Scenario scenario = on_floor(input, {{"player.yaw", std::to_string(yaw)}});
        convoy.add(runs.emplace_back(scenario), scenario);
    }
    for (LaneSet going = lane_set_of(6) - 1; going != 0;) going = convoy.advance(going);
    for (std::size_t lane = 0; lane < 6; ++lane) {
        EXPECT_EQ(convoy.fault(lane).has_value(), lane == 3);
        EXPECT_EQ(runs[lane].frame().number, lane == 3 ? 9 : 18);
    }
}

TEST(Convoy, PlaysPlainFramesWithoutTheRunsOwnEngines) {
    const Scenario scenario = on_floor(R"([{"frames": 50, "keys": ["forward"]}])");
    std::vector<pmsim::Run> runs(lane_count, pmsim::Run(scenario));
    Convoy convoy;
    for (pmsim::Run& run : runs) convoy.add(run, scenario);
    int frames_behind = 0;
    for (LaneSet going = lane_set_of(lane_count) - 1; going != 0; going = convoy.advance(going)) {
        Frame of_engine;
        runs.back().engine().describe_start(of_engine);
        if (of_engine.origin.x < runs.back().frame().origin.x) ++frames_behind;
    }
    EXPECT_GT(frames_behind, 40);
}

TEST(Convoy, DoesNotSuitARunThatLooksAtItsEngine) {
    EXPECT_FALSE(Convoy::suits(on_floor(R"([{"frames": 9, "strafe": {"dir": "left"}}])")));
    EXPECT_FALSE(Convoy::suits(playing(plan_of("----------|f-----|------|0.01|-|-|9\n"))));
    EXPECT_FALSE(Convoy::suits(on_floor("[]", {{"engine", "source"}})));
}

}  // namespace
}  // namespace pmsim::test
