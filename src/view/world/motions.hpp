#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "pmsim/sim/scenario.hpp"

#include "view/sheet.hpp"
#include "view/world/key_frames.hpp"

namespace pmsim::view {

/// What one entity does in one run. The first key frame is row 0's.
struct Motion {
    std::uint32_t entity = 0;  ///< Its position in the map's list.
    std::vector<KeyFrame> keys;
};

struct Motions {
    /// In order, the entities that are drawn and are at some time hidden, or not as the file has them.
    std::vector<Motion> list;
    bool has_gaps = false;  ///< Some lost key frames to the budget.
};

/// Follows the entities of a live map through `rows`, which are those that a track has kept of the scenario's run. It
/// plays the run again, because the rows are chosen only at its end, and every row's poses would not fit in memory.
/// Past `cell_budget` the entities with the most key frames are thinned.
Motions motions_in(const Scenario& scenario, std::span<const Sample> rows, std::size_t cell_budget);

}  // namespace pmsim::view
