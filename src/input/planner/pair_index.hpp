#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "input/planner/grid.hpp"

namespace pmsim::planner {

inline constexpr int quarter_cells = grid_cells / 4;

/// Where the directions of all pairs of moves lie in their cells of the grid, in order of that fraction. It holds those
/// of the first eighth of a turn. Their mirror images make up the quarter, which repeats.
class PairIndex {
public:
    static constexpr std::size_t pairs_in_eighth = 1'274'562;
    /// The mean angle between two neighbouring fractions of a quarter turn's pairs.
    static constexpr double spacing = grid_step / (2 * pairs_in_eighth);

    /// It is built by the first caller, which takes about 25 ms.
    static const PairIndex& shared() {
        static const PairIndex index;
        return index;
    }

    /// Visits the cell of each pair of the first quarter turn whose fraction is within `reach` of this one, and perhaps
    /// of one that is barely beyond. Both are angles.
    template <class Visit>
    void for_each_near(double fraction, double reach, Visit visit) const {
        for_each_between(fraction - reach, fraction + reach, visit);
        const double mirrored = grid_step - fraction;
        for_each_between(mirrored - reach, mirrored + reach, [&](int cell) { visit(quarter_cells - 1 - cell); });
    }

private:
    static constexpr int bucket_bits = 16;
    static constexpr int fine_bits = 16;

    struct Entry {
        std::uint16_t fine;  ///< The bits of the fraction that follow its bucket's.
        std::uint16_t cell;
    };

    /// A fraction of a cell in 32 bits. The lowest is 2e-14 radians, which is more than any rounding of an angle.
    static std::uint32_t key_of(double cells) {
        return static_cast<std::uint32_t>(std::clamp(cells * 0x1p32, 0.0, 0x1p32 - 1));
    }

    [[gnu::noinline]] PairIndex();

    template <class Visit>
    void for_each_between(double low, double high, Visit visit) const {
        const std::uint32_t least = key_of(low * cells_per_radian - 0x1p-31);
        const std::uint32_t most = key_of(high * cells_per_radian + 0x1p-31);
        for (std::uint32_t bucket = least >> fine_bits; bucket <= most >> fine_bits; ++bucket) {
            for (std::uint32_t i = starts_[bucket]; i < starts_[bucket + 1]; ++i) {
                const std::uint32_t key = bucket << fine_bits | entries_[i].fine;
                if (key - least <= most - least) visit(entries_[i].cell);
            }
        }
    }

    std::vector<std::uint32_t> starts_;  ///< Of each bucket in `entries_`, and then their end.
    std::vector<Entry> entries_;
};

}  // namespace pmsim::planner
