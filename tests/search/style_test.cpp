#include <cmath>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "pmsim/formats/scenario_source.hpp"

#include "search/by_hand.hpp"
#include "search/optimize/optimize.hpp"
#include "support/files.hpp"
#include "support/jump_workspace.hpp"
#include "support/scenarios.hpp"

namespace pmsim::test {
namespace {

SearchResult searched_as_human(Scenario& scenario, const std::string& objective, const std::string& where) {
    const Goal goal{goal_expression(scenario, objective), true, goal_expression(scenario, where)};
    SearchResult result = optimize(scenario, goal, {.evaluations = 300, .style = Style::human});
    if (result.plan) scenario.input = result.plan;
    return result;
}

TEST(HumanStyle, RecastsToolAssistedInputInEveryEngine) {
    for (const EngineInfo& engine : engines()) {
        const bool is_planned = engine.can.pilot != PilotKind::none;
        const std::string middle = is_planned ? R"({"frames": 30, "strafe": {"dir": {"yaw": 20}}, "auto": ["jump"]})"
                                              : R"({"frames": 30, "forwardmove": 1, "yaw": 20})";
        Scenario scenario = scenario_from(
            jump_with(),
            {{"engine", std::string(engine.name)},
             {"player.yaw", "-100"},
             {"usercmds.2", middle},
             {"usercmds.3",
              R"({"repeat": 3, "usercmds": [{"frames": 2, "sidemove": 9, "yaw": 170, "pitch": 30}, {"yaw": 9}]})"}});
        ASSERT_TRUE(searched_as_human(scenario, "hypot(x, y)", "frame < 70").plan) << engine.name;
        EXPECT_TRUE(is_by_hand(rows_of(scenario), engine.full_move)) << engine.name;
    }
}

TEST(HumanStyle, WritesAScriptWithNoInstantFrames) {
    const Scratch scratch;
    Scenario scenario = load_scenario(scratch.write("run.hltas",
                                                    "version 1\nframetime0ms 0.0000000001\nframes\n"
                                                    "s03--D----|------|------|0.010000001|40|-|90\n"));
    ASSERT_TRUE(searched_as_human(scenario, "x", "frame < 100").plan);
    EXPECT_TRUE(is_by_hand(rows_of(scenario), 0));
}

TEST(HumanStyle, MakesUpForTheFramesThatItsTurnsTake) {
    Scenario scenario = scenario_from(R"({"usercmds": [{"yaw": 90}, {"frames": 99, "keys": ["forward"]}]})");
    scenario.input = optimize(scenario, {goal_expression(scenario, "y"), true},
                              {.evaluations = 1, .max_frames = 100, .style = Style::human})
                         .plan;
    ASSERT_TRUE(scenario.input);
    EXPECT_EQ(rows_of(scenario).back().number, 100U);
}

TEST(HumanStyle, GainsByStrafing) {
    Scenario scenario =
        scenario_from(R"({"cvars": {"sv_gravity": 0}, "player": {"origin": [0, 0, 0], "velocity": [300, 0, 0]},
                                          "usercmds": [{"frames": 80}]})");
    EXPECT_GT(std::get<float>(searched_as_human(scenario, "x", "frame <= 80").best), 255);
}

using ClosestMisses = JumpWorkspace;

TEST_F(ClosestMisses, AreGivenInTheConditionsOwnUnits) {
    const Outcome outcome = shell(
        "pmsim optimize jump.json --minimize time --where 'y == 0 and start(z) > 40' --evaluations 20 -o best.json");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, HasSubstr(R"("frames": null, "miss": 3.96875,)"));
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("missed by 3.96875"), HasSubstr("does not prove")));
    EXPECT_FALSE(std::filesystem::exists(folder() / "best.json"));
    EXPECT_THAT(out("pmsim optimize jump.json --minimize time --where teleport --evaluations 20", 1),
                HasSubstr(R"("miss": null,)"));
}

TEST_F(ClosestMisses, LeadToAPlace) {
    const std::string goal =
        R"x( --set 'water.0={"name": "pool", "mins": [-90, 150, 0], "maxs": [-80, 160, 99]}' --minimize time --where "inside('pool')")x";
    EXPECT_THAT(out("pmsim optimize jump.json --evaluations 500" + goal), HasSubstr(R"("miss": 0,)"));
    // The box is 64 and 134 short of it.
    EXPECT_THAT(out("pmsim optimize jump.json --evaluations 0 --set 'usercmds=[{}]'" + goal, 1),
                HasSubstr(R"("miss": 148.49)"));
}

}  // namespace
}  // namespace pmsim::test
