#include "sweep/solve/solve.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numeric>

#include <gmock/gmock.h>

#include "pmsim/core/error.hpp"

#include "core/text.hpp"
#include "support/scenarios.hpp"
#include "sweep/threads/in_order.hpp"

namespace pmsim {
namespace {

TEST(WorkInOrder, DeliversEveryItemOnceAndInOrder) {
    std::vector<std::uint64_t> expected(5000);
    std::iota(expected.begin(), expected.end(), 0);
    for (const std::uint64_t jobs : {0, 1, 7}) {
        std::vector<std::uint64_t> seen;
        work_in_order(expected.size(), jobs, [&](std::uint64_t begin, std::uint64_t end) {
            return [&seen, begin, end] {
                for (std::uint64_t i = begin; i < end; ++i) seen.push_back(i);
            };
        });
        EXPECT_EQ(seen, expected);
    }
}

Solution solved(const SolveRange& range, const std::function<bool(double)>& holds, std::uint64_t jobs = 0) {
    return solve(range, one_by_one(holds), jobs);
}

TEST(Solve, FindsEveryIntervalFromTheInside) {
    const auto holds = [](double x) { return std::fmod(x, 10) > 3.14159 && std::fmod(x, 10) < 4.5678912; };
    const std::vector<Interval> found = solved({0, 100}, holds, 1).intervals;
    ASSERT_EQ(found.size(), 10);
    for (std::size_t i = 0; i < found.size(); ++i) {
        const double base = 10 * static_cast<double>(i);
        EXPECT_NEAR(found[i].from, base + 3.14159, 1e-4);
        EXPECT_NEAR(found[i].to, base + 4.5678912, 1e-4);
        EXPECT_TRUE(holds(found[i].from) && holds(found[i].to));
    }
    EXPECT_EQ(solved({0, 100}, holds, 5).intervals, found);
}

TEST(Solve, ReachesTheEndsOfTheRange) {
    EXPECT_THAT(solved({0.123456789, 7}, [](double) { return true; }).intervals,
                testing::ElementsAre(Interval{0.123456789, 7}));
    EXPECT_THAT(solved({0, 1}, [](double) { return false; }).intervals, testing::IsEmpty());
    EXPECT_THAT(solved({-1, 1, 16, 0.01}, [](double x) { return std::abs(x) > 0.555; }).intervals,
                testing::ElementsAre(Interval{-1, -0.56}, Interval{0.56, 1}));
}

TEST(Solve, StopsWhereDoublesRunOut) {
    EXPECT_THAT(solved({0, 1, 4, 5e-324}, [](double x) { return x < 0.3; }).intervals,
                testing::ElementsAre(Interval{0, std::nextafter(0.3, 0)}));
}

TEST(Solve, TriesEachWholeNumberOnce) {
    std::atomic<int> asked = 0;
    const auto holds = [&](double x) {
        ++asked;
        return x == 3 || x >= 7;
    };
    EXPECT_THAT(solved({.low = 1, .high = 9, .whole = true}, holds).intervals,
                testing::ElementsAre(Interval{3, 3}, Interval{7, 9}));
    EXPECT_EQ(asked, 9);
    EXPECT_THAT(
        solved({.low = 0, .high = 1e9, .samples = 4, .whole = true}, [](double x) { return x > 12345.5; }).intervals,
        testing::ElementsAre(Interval{12346, 1e9}));
}

/// The pattern of a jump that must be made within a few units of an edge: the gaps narrow until they close.
bool is_on_a_narrowing_comb(double x) { return std::fmod(x, 0.7407) >= 0.55 * (80.3 - x) / 60; }

TEST(Solve, FollowsGapsThatAreNarrowerThanItsFirstSamples) {
    const Solution solution = solved({20, 1000}, is_on_a_narrowing_comb, 1);
    EXPECT_THAT(solution.unsettled, testing::IsEmpty());
    // One starts after each gap, and those are at 27 to 108 times the period.
    ASSERT_EQ(solution.intervals.size(), 82);
    for (int whole = 20; whole <= 1000; ++whole) {
        const auto covers = [&](const Interval& found) { return found.from <= whole && whole <= found.to; };
        EXPECT_EQ(std::ranges::any_of(solution.intervals, covers), is_on_a_narrowing_comb(whole)) << whole;
    }
    EXPECT_EQ(solved({20, 1000}, is_on_a_narrowing_comb, 7).intervals, solution.intervals);
}

TEST(Solve, IsNotFooledByAPeriodEqualToItsSpacing) {
    const auto holds = [](double x) { return std::fmod(x + 1, 4) < 2; };
    EXPECT_EQ(solved({0, 4092}, holds).intervals.size(), 1024);
    EXPECT_EQ(solved({0, 4092, 1024}, holds).intervals.size(), 1);
}

TEST(Solve, AsksLittleMoreOfASingleEdge) {
    std::atomic<int> asked = 0;
    EXPECT_EQ(solved({100, 400}, [&](double x) { return ++asked, x < 242.35; }).intervals.size(), 1);
    EXPECT_LT(asked, 1600);
}

TEST(Solve, SaysWhereItDidNotSettle) {
    const auto holds = [](double x) { return x > 600 && x < 603 ? std::fmod(x * 1234.567, 1) < 0.5 : x < 100; };
    const Solution solution = solved({0, 1000}, holds);
    ASSERT_EQ(solution.unsettled.size(), 1);
    EXPECT_NEAR(solution.unsettled[0].from, 600, 0.1);
    EXPECT_NEAR(solution.unsettled[0].to, 603, 0.1);
    EXPECT_EQ(solution.intervals.at(0), (Interval{0, 99.999}));
}

TEST(Solve, ReportsTheLowestFailureForAnyJobs) {
    const auto holds = [](double x) { return x < 500 ? true : throw Error(to_text(x)); };
    for (const std::uint64_t jobs : {1, 8}) EXPECT_EQ(test::error_from([&] { solved({0, 1023}, holds, jobs); }), "500");
}

}  // namespace
}  // namespace pmsim
