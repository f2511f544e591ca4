#include <string>

#include <gmock/gmock.h>

#include "pmsim/sim/run.hpp"

#include "scenario/writers/plan_writer.hpp"
#include "search/optimize/optimize.hpp"
#include "support/scenarios.hpp"

namespace pmsim::test {
namespace {

std::string floor_scenario(const std::string& usercmds, const std::string& engine = "goldsrc") {
    return R"({"engine": ")" + engine + R"(", "params": {"lap": 4},
        "brushes": [{"name": "floor", "mins": [-4096, -4096, -64], "maxs": [4096, 4096, 0]},
                    {"name": "mat", "mins": [-32, 96, 0], "maxs": [32, 160, 4]}],
        "player": {"feet": [0, 0, 0]}, "usercmds": )" +
           usercmds + "}";
}

Goal goal_for(const Scenario& scenario, const std::string& sense, const std::string& objective,
              const std::string& where = "") {
    Goal goal{compile_for(scenario, objective), sense == "max"};
    if (!where.empty()) goal.where = compile_for(scenario, where);
    return goal;
}

Cell final_cell(const Scenario& scenario, const Expression& expression) {
    Evaluator evaluator(expression);
    Run run(scenario);
    do {
        evaluator.observe(run.frame());
    } while (run.advance());
    return evaluator.cell(run.frame());
}

std::string text_with(const std::string& json, const InputPlan& plan) {
    const ScenarioSource source("test.json", json, {});
    return scenario_with_segments(source, source.build(), dynamic_cast<const SegmentPlan&>(plan), "out.json");
}

const std::string every_length = R"json([
    {"seconds": 0.2, "keys": ["forward"], "yaw": 10},
    {"repeat": "lap", "usercmds": [{"frames": 3, "keys": ["moveleft"], "yaw_step": 1},
                                   {"repeat": 2, "usercmds": [{"seconds": 0.025, "keys": ["forward"]}]}]},
    {"frames": 0, "yaw": 5},
    {"until": "count(jump) > 0", "frames": 5, "keys": ["forward", "jump"]},
    {"until": "land", "seconds": 0.2, "keys": ["forward"]},
    {"frames": 20, "keys": ["forward"]}])json";

class SearchInEngine : public testing::TestWithParam<std::string> {};

TEST_P(SearchInEngine, ImprovesAndItsTextReplaysToTheValueFoundFromSnapshots) {
    const std::string json = floor_scenario(every_length, GetParam());
    const Scenario scenario = scenario_from(json);
    const Goal goal = goal_for(scenario, "max", "x + mean(speed) / 8", "time <= 1.2");
    Cell from_snapshots;
    const SearchResult result = optimize(scenario, goal, {.evaluations = 150}, [&](std::uint64_t, const Cell& best) {
        from_snapshots = best;
        return true;
    });

    EXPECT_EQ(result.initial, final_cell(scenario, goal.objective));
    EXPECT_GT(result.best, result.initial);
    EXPECT_EQ(result.best, from_snapshots);
    const Scenario written = scenario_from(text_with(json, *result.plan));
    EXPECT_EQ(final_cell(written, goal.objective), result.best);
    EXPECT_EQ(final_cell(written, *goal.where), Cell(1.0));
    EXPECT_EQ(written.warnings, scenario.warnings);
}

INSTANTIATE_TEST_SUITE_P(All, SearchInEngine, testing::Values("goldsrc", "cs16", "source", "idtech4", "cryengine"));

TEST(Search, FindsItsWayToAGoalThatTheInputMisses) {
    const Scenario scenario = scenario_from(floor_scenario(R"([{"frames": 20, "keys": ["forward"]}])"));
    for (const std::string where : {"x < -100 and y > 50", "not (y < 100 or x < 0)", "ground == 'mat'",
                                    "count(y < -150) > 0", "first(time, x > 250) < 2"}) {
        Goal goal = goal_for(scenario, "min", "time", where);
        Scenario found = scenario;
        found.input = optimize(scenario, goal, {.evaluations = 600}, [](std::uint64_t, const Cell& best) {
                          return std::holds_alternative<std::monostate>(best);
                      }).plan;
        ASSERT_NE(found.input, nullptr) << where;
        EXPECT_EQ(final_cell(found, *goal.where), Cell(1.0)) << where;
    }
}

TEST(Search, ChoosesTheTotalLengthWhereTheHillClimbKeepsIt) {
    const Scenario scenario = scenario_from(floor_scenario(R"([{"frames": 80, "keys": ["forward"]}])"));
    const Goal sooner = goal_for(scenario, "min", "time", "x > 50");
    EXPECT_LT(optimize(scenario, sooner, {.evaluations = 20}).frames, 30);
    EXPECT_EQ(optimize(scenario, sooner, {.method = SearchMethod::greedy, .evaluations = 20}).frames, 80);
    EXPECT_EQ(optimize(scenario, goal_for(scenario, "max", "time"), {.evaluations = 100, .max_frames = 100}).frames,
              100);
}

TEST(Search, NeitherAddsNorDropsABoost) {
    const std::string json = floor_scenario(R"([{"frames": 9, "boost": [300, 0, 0]}, {"frames": 9},
        {"repeat": 2, "usercmds": [{"frames": 9, "boost": [100, 0, 0]}]}])");
    const Scenario scenario = scenario_from(json);
    for (const std::string sense : {"max", "min"}) {
        Scenario found = scenario;
        found.input = optimize(scenario, goal_for(scenario, sense, "x"), {.evaluations = 150, .max_frames = 60}).plan;
        int boosts = 0;
        for (pmsim::Run run(found); run.advance();) boosts += run.command().effects != nullptr ? 1 : 0;
        EXPECT_EQ(boosts, 3) << sense;
    }
}

TEST(PlanWriter, KeepsEveryKeyOfASegment) {
    const std::string segments = R"([
    {"frames": 2, "msec": 4, "forwardmove": 123.5, "upmove": -3, "buttons": ["duck"], "pitch": 1, "yaw": -0.0, "yaw_step": 0.1},
    {"until": "ground == 'mat'", "seconds": 0.1, "keys": ["jump", "back"], "boost": [1, 2, 3], "cvars": {"sv_gravity": 600}},
    {"repeat": 2, "usercmds": [
      {"frames": 3, "strafe": {"type": "const_yaw_speed", "yaw_speed": 90, "dir": "right"}},
      {"frames": 3, "strafe": {"dir": {"point": [5, 6]}, "view": "velocity", "tolerance": 2}}
    ]},
    {"frames": 3, "strafe": {"yaw_offset": {"start": 0, "target": 5, "step": 1}, "dir": {"left_right": 2}}},
    {"frames": 3, "strafe": {"dir": "best", "key_choice": ["left", "right", "back", "forward"]}},
    {"frames": 3, "strafe": {"dir": "left", "view": {"from": 1, "to": 9}}, "auto": [{"action": "jump", "times": 2}]},
    {"frames": 3, "strafe": {"dir": {"yaw": 7}}, "auto": ["lgagst", "ducktap_0ms"], "lgagst_min_speed": 99}
  ])";
    const std::string json = floor_scenario(segments);
    EXPECT_THAT(text_with(json, *scenario_from(json).input), testing::HasSubstr(segments));
}

}  // namespace
}  // namespace pmsim::test
