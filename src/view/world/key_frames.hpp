#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "view/world/drawn_entity.hpp"

namespace pmsim::view {

struct KeyFrame {
    std::uint32_t row = 0;  ///< Among those that its track has kept.
    Placement placement;
    /// Whether it goes on to the next key frame at an even rate in time. Otherwise it waits here.
    bool glides = true;
};

/// A placement as numbers: its origin, its angles, and 1 if it is shown.
using Channels = std::array<double, 7>;
Channels channels_of(const Placement& placement);

/// Keeps those placements of one entity that give all the others, to within 1/32 of a unit and 0.01 degrees. A jump
/// fits no glide, so it lies between key frames in neighbouring rows.
class KeyFrames {
public:
    /// That of row 0.
    explicit KeyFrames(const Placement& start);

    /// Call it with each row in turn. Those before the entity first stirs may be left out, but for the last of them.
    void add(std::uint32_t row, double time, const Placement& placement);
    /// Call it after the last row.
    void close();

    /// Leaves the first and the last key frame of each stretch of rows, and the entity waits from the one to the other.
    /// `further` doubles the stretches first.
    void thin(bool further);

    [[nodiscard]] const std::vector<KeyFrame>& all() const { return keys_; }
    /// How many numbers it takes to store them. A channel that never varies takes none.
    [[nodiscard]] std::size_t cells() const { return keys_.size() * (varying_.count() + (has_gaps_ ? 2 : 1)); }
    [[nodiscard]] bool has_gaps() const { return has_gaps_; }

private:
    /// Whether a glide from the last key frame to `placement` passes all the rows between.
    [[nodiscard]] bool can_glide_to(double time, const Placement& placement) const;
    void keep_latest();

    std::vector<KeyFrame> keys_;
    double key_time_ = 0;
    KeyFrame latest_;
    double latest_time_ = 0;
    // The rates from the last key frame that pass near enough to each row since.
    Channels least_rates_{};
    Channels most_rates_{};
    std::bitset<std::tuple_size_v<Channels>> varying_;
    std::uint64_t stretch_ = 1;
    bool has_gaps_ = false;
};

}  // namespace pmsim::view
