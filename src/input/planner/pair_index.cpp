#include "input/planner/pair_index.hpp"

#include <numeric>
#include <utility>

#include "input/planner/move_pairs.hpp"

namespace pmsim::planner {

PairIndex::PairIndex() : starts_((1 << bucket_bits) + 1) {
    std::vector<std::uint32_t> keys;
    std::vector<std::uint16_t> cells;
    keys.reserve(pairs_in_eighth);
    cells.reserve(pairs_in_eighth);
    // A Farey sequence: each direction follows from the two before it.
    for (MovePair pair{1, 0}, next{largest_move, 1}; pair.left < pair.forward;) {
        const double place = angle_of(pair) * cells_per_radian;
        cells.push_back(static_cast<std::uint16_t>(place));
        keys.push_back(key_of(place - cells.back()));
        const int times = (largest_move + pair.forward) / next.forward;
        pair = std::exchange(next, {times * next.forward - pair.forward, times * next.left - pair.left});
    }

    for (const std::uint32_t key : keys) ++starts_[key >> fine_bits];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    entries_.resize(keys.size());
    for (std::size_t i = 0; i < keys.size(); ++i)
        entries_[--starts_[keys[i] >> fine_bits]] = {static_cast<std::uint16_t>(keys[i]), cells[i]};
}

}  // namespace pmsim::planner
