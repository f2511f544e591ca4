#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "formats/table/arrays.hpp"
#include "sim/troop.hpp"
#include "stepping/batch_input.hpp"
#include "stepping/batch_player.hpp"

namespace pmsim {

/// Keeps a batch's players in troops for as long as their frames are plain. It serves only a batch that asks for no
/// more than a troop keeps up to date, which is the position and the velocity.
class BatchLanes {
public:
    /// Plays a player's segment the ordinary way.
    using PlayAlone = std::function<void(std::size_t player, const Segment&)>;

    BatchLanes() = default;
    /// `arrays` are all that the batch gives.
    BatchLanes(const BatchPlayer& start, const ArrayTable& arrays, std::size_t players);

    [[nodiscard]] bool is_used() const { return !troops_.empty(); }

    // These are for the players of one troop, of whom `first` is the first. Threads may work on different troops at
    // once.
    void play(const BatchInput& input, std::size_t first, std::span<BatchPlayer> all, const PlayAlone& play_alone);
    void write(std::size_t first, std::span<const BatchPlayer> all, ArrayTable& arrays) const;

    /// For a player who is about to start again.
    void drop(std::size_t player) {
        if (is_used()) troops_[player / lane_count].drop(player % lane_count);
    }
    void hand_back_all(std::span<BatchPlayer> all);

private:
    std::vector<Troop> troops_;
    std::vector<std::size_t> parts_;  ///< For each array, its place among x, y, z, vx, vy and vz.
};

}  // namespace pmsim
