#include "view/thinning.hpp"

#include <algorithm>
#include <functional>

#include <gmock/gmock.h>
#include <rapidcheck.h>

namespace pmsim {
namespace {

using testing::Contains;
using testing::IsSupersetOf;

/// The places of the rows that are kept. Column 0 is drawn.
std::vector<std::uint64_t> kept_rows(std::uint64_t count, std::size_t budget,
                                     const std::function<Sample(std::uint64_t)>& row_at) {
    Thinner thinner({0});
    for (std::uint64_t i = 0; i < count; ++i) thinner.add(row_at(i), budget);
    std::vector<std::uint64_t> places;
    for (const Sample& row : thinner.finish(budget)) {
        EXPECT_EQ(row.cells, row_at(row.index).cells);
        places.push_back(row.index);
    }
    EXPECT_EQ(thinner.rows_seen(), count);
    EXPECT_LE(places.size(), budget);
    EXPECT_EQ(std::ranges::adjacent_find(places, std::greater_equal{}), places.end());
    return places;
}

double ripple(std::uint64_t i) { return static_cast<double>(i * 7919 % 101); }

TEST(Thinning, KeepsEveryRowWithinTheBudget) {
    EXPECT_EQ(kept_rows(200, 200, [](std::uint64_t i) { return Sample{{ripple(i)}}; }).size(), 200);
}

TEST(Thinning, KeepsTheEndsAndEverySpikeOneRowWide) {
    const auto row_at = [](std::uint64_t i) {
        const double spike = i % 2000 == 777 ? 500 : (i % 2000 == 1333 ? -500 : 0);
        return Sample{{ripple(i) + spike, i == 12345 ? 1.0 : 0.0}};
    };
    std::vector<std::uint64_t> wanted{0, 12345, 19999};
    for (std::uint64_t start = 0; start < 20000; start += 2000)
        wanted.insert(wanted.end(), {start + 777, start + 1333});
    const std::vector<std::uint64_t> kept = kept_rows(20000, 300, row_at);
    EXPECT_THAT(kept, IsSupersetOf(wanted));
    EXPECT_GT(kept.size(), 100);
}

TEST(Thinning, KeepsEveryEventThatFits) {
    const auto row_at = [](std::uint64_t i) {
        return Sample{{ripple(i)}, 0, i % 50 == 7 ? Events{Event::jump} : Events{}};
    };
    const std::vector<std::uint64_t> kept = kept_rows(10000, 300, row_at);
    EXPECT_EQ(std::ranges::count_if(kept, [](std::uint64_t i) { return i % 50 == 7; }), 200);
}

TEST(Thinning, AFloodOfOneEventDoesNotCrowdOutRareOnes) {
    const auto row_at = [](std::uint64_t i) {
        return Sample{{0}, 0, i == 5001 || i == 5002 ? Events{Event::stuck, Event::jumpbug} : Events{Event::stuck}};
    };
    EXPECT_THAT(kept_rows(10000, 200, row_at), IsSupersetOf({5001, 5002}));
}

TEST(Thinning, FindsAPeakAmongEmptyCells) {
    Thinner thinner({0});
    for (int i = 0; i < 5000; ++i) thinner.add({{i == 4321 ? 7 : empty_cell}}, 100);
    EXPECT_THAT(thinner.finish(100), Contains(testing::Field(&Sample::index, 4321)));
}

TEST(Thinning, NeverLosesAColumnsExtremes) {
    EXPECT_TRUE(rc::check([] {
        const auto count = *rc::gen::inRange<std::size_t>(1, 400);
        const auto values = *rc::gen::container<std::vector<int>>(count, rc::gen::arbitrary<int>());
        const auto row_at = [&](std::uint64_t i) { return Sample{{ripple(i), static_cast<double>(values[i])}}; };
        std::vector<int> kept;
        for (const std::uint64_t i : kept_rows(count, 90, row_at)) kept.push_back(values[i]);
        RC_ASSERT(std::ranges::max(kept) == std::ranges::max(values));
        RC_ASSERT(std::ranges::min(kept) == std::ranges::min(values));
    }));
}

}  // namespace
}  // namespace pmsim
