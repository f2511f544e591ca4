#include <gtest/gtest.h>

#include "pmsim/formats/scenario_source.hpp"

#include "support/files.hpp"

namespace pmsim {
namespace {

TEST(Combinations, ShareThePartsThatTheyDoNotChange) {
    const ScenarioSource source(test::source_path("scenarios/gap.json"));
    const auto build = [&](int gap, int rate) {
        return source.build(
            std::vector<Override>{{"params.gap", std::to_string(gap)}, {"fps_max", std::to_string(rate)}});
    };
    const Scenario first = build(100, 100);
    for (int gap = 101; gap < 130; ++gap) {
        const Scenario slow = build(gap, 50);
        const Scenario fast = build(gap, 250);
        EXPECT_EQ(slow.setup.world, fast.setup.world);
        EXPECT_NE(slow.setup.world, first.setup.world);
        EXPECT_EQ(slow.input, first.input);
        EXPECT_EQ(fast.setup.timing.length_ms, 4);
    }
}

}  // namespace
}  // namespace pmsim
