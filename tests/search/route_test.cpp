#include "search/route/route.hpp"

#include <gtest/gtest.h>

#include "pmsim/formats/scenario_source.hpp"

#include "search/by_hand.hpp"
#include "search/courses.hpp"
#include "support/files.hpp"
#include "support/scenarios.hpp"

namespace pmsim::test {
namespace {

struct Routed {
    RouteResult result;
    Scenario scenario;
    std::vector<Frame> rows;

    [[nodiscard]] std::size_t count(Event event) const { return frames_with(rows, event).size(); }
};

/// Also holds what is claimed to a plain replay.
Routed routed(const Scenario& scenario, const std::string& to, ExploreOptions options, const std::string& avoid = "") {
    const Expression goal = compile_for(scenario, to);
    if (!avoid.empty()) options.avoid = compile_for(scenario, avoid);
    Routed found{find_route(scenario, goal, options), scenario};
    found.scenario.input = found.result.plan;
    found.scenario.wants_details = true;
    found.rows = rows_of(found.scenario);
    EXPECT_LE(found.result.frames, options.budget);
    Evaluator evaluator(goal);
    const auto arrival = std::ranges::find_if(found.rows, [&](const Frame& row) {
        evaluator.observe(row);
        return evaluator.holds(row);
    });
    EXPECT_EQ(arrival != found.rows.end(), found.result.is_found);
    if (arrival != found.rows.end()) {
        EXPECT_EQ(arrival->time, found.result.last_row.time);
    }
    return found;
}

const std::string on_ledge = "ground == 'ledge'";

TEST(Route, WorksInEveryEngineAndStyle) {
    for (const EngineInfo& engine : engines()) {
        for (const Style style : {Style::perfect, Style::human}) {
            SCOPED_TRACE(engine.name);
            const Scenario scenario = ScenarioSource(source_path("scenarios/courses/lift.map"),
                                                     {{"engine", std::string(engine.name)}, {"entities", "frozen"}})
                                          .build();
            const Routed found = routed(scenario, "inside('switch')", {.budget = 100'000, .style = style});
            ASSERT_TRUE(found.result.is_found);
            EXPECT_LT(found.result.last_row.time, 5);
            if (style == Style::human) {
                EXPECT_TRUE(is_by_hand(found.rows, engine.full_move));
            }
        }
    }
}

TEST(Route, IsFasterThanRunningStraight) {
    const Scenario scenario = scenario_from(
        R"({"brushes": [{"mins": [-4096, -4096, -32], "maxs": [4096, 4096, 0]}], "player": {"feet": [0, 0, 0]}})");
    // Holding forward takes 2.59 s.
    EXPECT_LT(routed(scenario, "x > 800", {.budget = 100'000}).result.last_row.time, 1.9);
}

TEST(Route, DucksToMakeAHighJump) {
    const Routed found = routed(scenario_from(room_with_ledge(60)), on_ledge, {.budget = 60'000});
    ASSERT_TRUE(found.result.is_found);
    EXPECT_EQ(found.rows.back().duck_state, DuckState::ducked);
}

TEST(Route, GoesAwayFromTheGoalToATeleportUnlessThatIsToBeAvoided) {
    const Scenario scenario = scenario_from(room_with_ledge(200, teleport_to_ledge));
    EXPECT_EQ(routed(scenario, on_ledge, {.budget = 60'000}).count(Event::teleport), 1U);
    const Routed barred = routed(scenario, on_ledge, {.budget = 60'000}, "inside('door')");
    EXPECT_FALSE(barred.result.is_found);
    EXPECT_EQ(barred.count(Event::teleport), 0U);
    // A jump lifts the ducked player's feet by 63 of the 200.
    EXPECT_NEAR(barred.result.miss.value_or(0), 137, 5);
}

TEST(Route, PolishingKeepsToWhatIsAvoided) {
    const Routed found = routed(scenario_from(room_with_ledge(8)), "x < -200", {.budget = 100'000}, "speed > 200");
    ASSERT_TRUE(found.result.is_found);
    for (const Frame& row : found.rows) EXPECT_LE(speed(row), 200);
}

TEST(Route, SwimsAndClimbs) {
    const Scenario scenario =
        ScenarioSource(source_path("scenarios/courses/moat.json"), {{"usercmds", "null"}}).build();
    const Routed found = routed(scenario, "x > 1100", {.budget = 300'000});
    ASSERT_TRUE(found.result.is_found);
    EXPECT_TRUE(std::ranges::any_of(found.rows, &Frame::on_ladder));
    EXPECT_LT(found.result.last_row.time, 5.81);  // The course's own sketch.
}

TEST(Route, PressesAButtonAndRidesALift) {
    const Routed found =
        routed(load_scenario(source_path("scenarios/courses/lift.map")), "inside('finish')", {.budget = 500'000});
    ASSERT_TRUE(found.result.is_found);
    EXPECT_GE(found.count(Event::use), 1U);
    EXPECT_GE(found.count(Event::carried), 1U);
}

TEST(Route, MeetsAGoalThatAsksAboutThePast) {
    const Routed found =
        routed(scenario_from(room_with_ledge(8)), "count(x < -200) > 0 and " + on_ledge, {.budget = 60'000});
    ASSERT_TRUE(found.result.is_found);
    EXPECT_TRUE(std::ranges::any_of(found.rows, [](const Frame& row) { return row.origin.x < -200; }));
    EXPECT_EQ(found.rows.back().ground, "ledge");
}

TEST(Route, MeetsAGoalThatIsInNoPlace) {
    const Routed found = routed(scenario_from(room_with_ledge(8)), "speed > 480", {.budget = 100'000});
    ASSERT_TRUE(found.result.is_found);
    EXPECT_LT(found.result.last_row.time, 1);
}

TEST(Route, GivesUpADeadPlayer) {
    const Scenario drop = scenario_from(R"({"player": {"feet": [0, 0, 200], "velocity": [0, 0, -1500]},
        "brushes": [{"mins": [-4096, -4096, -32], "maxs": [4096, 4096, 0]}]})");
    EXPECT_TRUE(routed(drop, "death", {.budget = 5000}).result.is_found);
    EXPECT_FALSE(routed(drop, "prev(death)", {.budget = 5000}).result.is_found);
}

TEST(Route, KeepsToABudgetOfAFewFrames) {
    for (const std::uint64_t budget : {1, 7, 150, 1000})
        EXPECT_GT(routed(scenario_from(room_with_ledge(8)), "x > 3", {.budget = budget}).result.frames, 0U);
}

TEST(Route, FindsTheWayOnARealSourceMap) {
    const auto map = external_path("source-maps/bhop_eazy.bsp");
    if (!map) GTEST_SKIP() << "the external data has no source-maps/bhop_eazy.bsp";
    const Scenario scenario = ScenarioSource(*map, {{"engine", "css"}}).build();
    EXPECT_TRUE(routed(scenario, "inside('t44')", {.budget = 300'000}).result.is_found);
}

}  // namespace
}  // namespace pmsim::test
