#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "pmsim/input/segment.hpp"

#include "sim/troop.hpp"

namespace pmsim {

/// The keys of a segment, for each player of a batch. Each list has a number for every player, or one for all, or none
/// if the key is left out.
struct BatchInput {
    using Numbers = std::span<const double>;

    Numbers forwardmove;
    Numbers sidemove;
    Numbers upmove;
    Numbers pitch;
    Numbers yaw;
    Numbers yaw_step;
    Numbers buttons;  ///< Masks, as `Buttons::bits` gives them.
    Numbers frames;

    /// Throws an `Error` that names the first list and the player whose number no segment could hold.
    void check(std::size_t players) const;

    // These are for input that was checked.
    [[nodiscard]] std::uint64_t most_frames() const;
    [[nodiscard]] Buttons all_buttons() const;
    /// Sets every key that a batch can give, so one segment serves player after player.
    void write(std::size_t player, Segment& segment) const;
    /// The same for `count` players in a row.
    void write(std::size_t first, std::size_t count, TroopOrders& orders) const;
};

}  // namespace pmsim
