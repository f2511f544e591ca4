#include <algorithm>
#include <numeric>
#include <random>

#include <gtest/gtest.h>

#include "input/planner/grid.hpp"
#include "input/planner/move_pairs.hpp"

namespace pmsim::planner {
namespace {

TEST(YawGrid, TheFastSineAgreesAsAFloatInEveryCell) {
    for (int cell = 0; cell < grid_cells; ++cell) {
        const math::SinCos exact = math::sin_cos(radians(degrees_of(cell)));
        const math::SinCos fast = GridCompass::shared().sin_cos(cell);
        ASSERT_EQ(narrow(fast.sin), narrow(exact.sin)) << cell;
        ASSERT_EQ(narrow(fast.cos), narrow(exact.cos)) << cell;
    }
}

TEST(YawGrid, CellsCutTowardZeroAndSnappingGoesUpOnATie) {
    EXPECT_EQ(cell_of_degrees(0.009), 1);
    EXPECT_EQ(cell_of_degrees(-0.009), 65535);
    EXPECT_EQ(cell_of(std::nan("")), 0);
    EXPECT_EQ(snapped_yaw(degrees_of(1) / 2), degrees_of(1));
    EXPECT_EQ(snapped_yaw(-degrees_of(1) / 2), 0);
    EXPECT_EQ(snapped_yaw(-90), 270);
}

TEST(YawGrid, WrappingKeepsTheSignOfZero) {
    EXPECT_EQ(wrapped(pi), -pi);
    EXPECT_TRUE(std::signbit(wrapped(-2 * pi)));
    EXPECT_EQ(wrapped_degrees(1000), -80);
    EXPECT_EQ(wrapped_positive(-1e-20), 2 * pi);
}

/// The least turns clockwise and anticlockwise to an allowed pair, by trying every value of its larger part.
std::pair<double, double> turns_by_search(double angle, const PairFilter& filter) {
    std::pair<double, double> least{pi, pi};
    const auto consider = [&](const MovePair& pair) {
        const int factor = std::gcd(pair.forward, pair.left);
        const MovePair full = at_full_length({pair.forward / factor, pair.left / factor});
        if (std::hypot(full.forward, full.left) < filter.shortest) return;
        if (!filter.has_diagonals && std::abs(pair.forward) == std::abs(pair.left)) return;
        const double turn = wrapped(angle_of(pair) - angle);
        double& side = turn < 0 ? least.first : least.second;
        side = std::min(side, std::abs(turn));
    };
    const math::SinCos way = math::sin_cos(angle);
    const double larger = std::max(std::abs(way.cos), std::abs(way.sin));
    for (int size = 1; size <= largest_move; ++size) {
        const int forward = static_cast<int>(std::floor(way.cos / larger * size));
        const int left = static_cast<int>(std::floor(way.sin / larger * size));
        for (int near = 0; near < 9; ++near) {
            const MovePair pair{forward + near / 3 - 1, left + near % 3 - 1};
            if (std::max(std::abs(pair.forward), std::abs(pair.left)) == size) consider(pair);
        }
    }
    return least;
}

TEST(MovePairs, TheEnclosingOnesAreThoseThatASearchFinds) {
    std::mt19937 random(1);
    std::vector<double> angles{1e-9, pi / 4 + 1e-9, -pi / 2 + 1e-5, pi - 1e-9};
    while (angles.size() < 16) angles.push_back(wrapped(static_cast<double>(random()) * 1e-6));
    for (const PairFilter filter : {PairFilter{320}, {320, false}, {1500}, {2040}}) {
        for (const double angle : angles) {
            const auto [below, above] = enclosing_pairs(math::sin_cos(angle), filter);
            const auto [clockwise, anticlockwise] = turns_by_search(angle, filter);
            EXPECT_NEAR(wrapped(angle - angle_of(below)), clockwise, 1e-12) << angle << ' ' << filter.shortest;
            EXPECT_NEAR(wrapped(angle_of(above) - angle), anticlockwise, 1e-12) << angle << ' ' << filter.shortest;
        }
    }
}

TEST(MovePairs, AHighTopSpeedLeavesOnlyThoseNearTheDiagonals) {
    // 2047 and 1436 are the flattest pair that reaches 2500.
    const auto [below, above] = enclosing_pairs(math::sin_cos(0.1), {2500});
    EXPECT_EQ(at_full_length(below), (MovePair{2047, -1436}));
    EXPECT_EQ(at_full_length(above), (MovePair{2047, 1436}));
    EXPECT_EQ(enclosing_pairs(math::sin_cos(math::atan2(1435.9, 2047)), {2500}).below, below);
    EXPECT_NEAR(angle_of(enclosing_pairs(math::sin_cos(0.1), {5000, false}).below), 0.1, 1e-5);
}

TEST(MovePairs, AreSentAtTheirLargestMultiple) { EXPECT_EQ(at_full_length({3, 1}), (MovePair{2046, 682})); }

}  // namespace
}  // namespace pmsim::planner
