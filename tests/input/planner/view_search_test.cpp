#include "input/planner/view_search.hpp"

#include <gtest/gtest.h>

#include "input/planner/pair_index.hpp"
#include "math/split_mix.hpp"

namespace pmsim::planner {
namespace {

void expect_plain_choice(double wish, const Window& window, double top_speed) {
    const Choice quick = choose_within_window(wish, window, top_speed);
    const Choice plain = choose_by_trying_every_view(wish, window, top_speed);
    ASSERT_TRUE(quick.pair == plain.pair && quick.cell == plain.cell)
        << std::hexfloat << wish << " in " << window.low << " to " << window.high << " at " << top_speed;
}

TEST(PairIndex, HoldsEveryDirectionOfAQuarterTurnButTheDiagonal) {
    int count = 0;
    PairIndex::shared().for_each_near(0, grid_step, [&](int /*cell*/) { ++count; });
    // The axis stands at both ends.
    EXPECT_EQ(count, 2 * PairIndex::pairs_in_eighth);
}

TEST(ViewSearch, ChoosesByTheIndexWhatTryingEveryViewDoes) {
    SplitMix random(1);
    const auto below = [&](int limit) { return static_cast<int>(random.next() % static_cast<unsigned>(limit)); };
    for (int i = 0; i < 600; ++i) {
        const int low = below(grid_cells);
        const int width = i % 8 == 0 ? grid_cells : 1 + below(32 << (i % 11));
        // Fractions at the ends and the middle of a cell have ties, and round an axis there are no pairs.
        const double fraction = i % 5 == 0 ? below(3) / 2.0 : below(1 << 30) * 0x1p-30;
        const int cell = i % 3 == 0 ? wrap_cell(low + below(8) * grid_cells / 8 + below(width)) : below(grid_cells);
        const double top_speed = i % 7 == 0 ? 1000 + below(2000) : 320;
        expect_plain_choice((cell + fraction) * grid_step, {low, wrap_cell(low + width - 1), false}, top_speed);
    }
    expect_plain_choice(2 * pi, {0, grid_cells - 1, false}, 320);
}

}  // namespace
}  // namespace pmsim::planner
