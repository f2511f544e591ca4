#include <optional>
#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "pmsim/sim/run.hpp"

#include "support/jump_workspace.hpp"
#include "support/scenarios.hpp"

namespace pmsim::test {
namespace {

/// x is 0, 3, 6 and so on, in 6 rows.
const std::string gliding = R"({"cvars": {"sv_gravity": 0}, "params": {"n": 2, "line": 7},
    "player": {"origin": [0, 0, 0], "velocity": [300, 400, 0]}, "usercmds": [{"frames": 5}]})";

std::optional<double> glide_value(const std::string& text) {
    const Scenario scenario = scenario_from(gliding);
    Evaluator evaluator(compile_for(scenario, text));
    Run run(scenario);
    do {
        evaluator.observe(run.frame());
    } while (run.advance());
    return evaluator.number(run.frame());
}

TEST(RowFunctions, PrevIsTheRowBefore) {
    EXPECT_EQ(glide_value("prev(x)"), 12);
    EXPECT_EQ(glide_value("prev(prev(x))"), 9);
    EXPECT_EQ(glide_value("max(x - prev(x))"), 3);
    EXPECT_EQ(glide_value("prev(max(x))"), 12);
    EXPECT_EQ(glide_value("first(prev(x), frame == 0)"), std::nullopt);
    EXPECT_EQ(glide_value("start(prev(y + 1))"), 1);
    EXPECT_EQ(glide_value("prev(ground) == ''"), 1);
}

TEST(RowFunctions, SumLeavesOutRow0AndRowsThatHaveNoEarlierOne) {
    EXPECT_EQ(glide_value("sum(1)"), 5);
    EXPECT_EQ(glide_value("sum(x - prev(x))"), 15);
    EXPECT_EQ(glide_value("sum(prev(prev(x)))"), 18);
    EXPECT_EQ(glide_value("mean(prev(onground) + 1)"), 1);
    EXPECT_EQ(glide_value("sum(1 / (x - 6))"), std::nullopt);
}

TEST(RowFunctions, NthCountsFromOne) {
    EXPECT_EQ(glide_value("nth(x, x > 4, 1)"), 6);
    EXPECT_EQ(glide_value("nth(x, x > 4, n + 1)"), 12);
    EXPECT_EQ(glide_value("nth(x, x > 4, 5)"), std::nullopt);
    for (const std::string n : {"0", "1.5", "frame"})
        EXPECT_THAT(error_from([&] { glide_value("nth(x, 1, " + n + ")"); }), HasSubstr("a whole number from 1"));
}

TEST(RowFunctions, TheNumberOfArgumentsPicksTheFunction) {
    EXPECT_EQ(glide_value("max(x, y)"), 20);
    EXPECT_EQ(glide_value("min(x, hypot(3, 4))"), 5);
    EXPECT_EQ(glide_value("min(max(x, 7))"), 7);
    EXPECT_EQ(glide_value("max(max(x), 2)"), 15);
    EXPECT_EQ(glide_value("hypot(2, 3, 6)"), 7);
    EXPECT_EQ(glide_value("max(1, 1 / 0)"), std::nullopt);
}

TEST(RowFunctions, AParamKeepsTheNameOfAnOptionalColumn) { EXPECT_EQ(glide_value("line"), 7); }

TEST(RowFunctions, AnOptionalColumnHasNoValueInARunThatWasNotAskedForIt) {
    EXPECT_EQ(glide_value("speed_lost"), std::nullopt);
}

TEST(RowFunctions, PrevEndsASegmentAndSurvivesASnapshot) {
    const Scenario scenario = scenario_from(jump_with(), {{"usercmds.1", R"({"until": "prev(z) > z", "frames": 99})"}});
    pmsim::Run run(scenario);
    for (int i = 0; i < 34; ++i) run.advance();
    Snapshot at_the_top;
    run.save(at_the_top);
    pmsim::Run other(scenario);
    other.restore(at_the_top);
    while (other.advance()) continue;
    EXPECT_EQ(other.frame().number, 35);
}

}  // namespace
}  // namespace pmsim::test
