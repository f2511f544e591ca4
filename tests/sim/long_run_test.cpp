#include <gtest/gtest.h>

#include "pmsim/sim/run.hpp"

#include "support/files.hpp"
#include "support/scenarios.hpp"

namespace pmsim::test {
namespace {

std::array<float, 3> end_of(const std::string& benchmark) {
    Vec3 end;
    simulate(load_scenario(source_path("tools/benchmarks/" + benchmark + ".json")),
             [&](const Frame& row) { end = row.origin; });
    return {end.x, end.y, end.z};
}

// One wrong bit in a million frames would move these far from where the game's code ends.
TEST(LongRuns, EndWhereTheGamesCodeEnds) {
#ifndef NDEBUG
    GTEST_SKIP() << "five million frames need an optimised build";
#endif
    EXPECT_EQ(end_of("air"), (std::array{0.26658297F, -67.00877F, 53.02814F}));
    EXPECT_EQ(end_of("ground"), (std::array{-114.33713F, -400.03125F, 36.03125F}));
    EXPECT_EQ(end_of("water"), (std::array{-144.28137F, 374.3628F, 210.18893F}));
    EXPECT_EQ(end_of("dense"), (std::array{-632.03125F, 1007.96875F, 36.03125F}));
    EXPECT_EQ(end_of("autostrafe"), (std::array{-179.46497F, 109.55451F, 40.222103F}));
}

}  // namespace
}  // namespace pmsim::test
