#pragma once

#include <algorithm>

#include "input/planner/grid.hpp"
#include "input/planner/move_pairs.hpp"

namespace pmsim::planner {

/// The cells that the view may take, upward from `low` and through 0 if need be.
struct Window {
    int low = 0;
    int high = 0;
    bool is_exact = true;  ///< Without a tolerance. `high` can still be the next cell up.

    [[nodiscard]] int width() const { return wrap_cell(high - low) + 1; }
    [[nodiscard]] int distance_to(int cell) const {
        return wrap_cell(cell - low) < width() ? 0 : std::min(wrap_cell(low - cell), wrap_cell(cell - high));
    }
    [[nodiscard]] int brought_in(int cell) const {
        if (distance_to(cell) == 0) return cell;
        return (low <= high && cell < low) || wrap_cell(low - cell) <= wrap_cell(cell - high) ? low : high;
    }
};

struct Choice {
    MovePair pair;
    int cell = 0;
};

/// The view can make up any whole number of cells, so the best pair is the one with the wish's fraction of a cell.
Choice choose_within_window(double wish, const Window& window, double top_speed);
/// The same choice, and the definition of it. It takes milliseconds for a wide window.
Choice choose_by_trying_every_view(double wish, const Window& window, double top_speed);

}  // namespace pmsim::planner
