#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engines/source/outputs/identity.hpp"
#include "world/volume.hpp"

namespace pmsim::source {

struct Move;

/// The filters and outputs of a map's triggers, in one run. Its lists hold only what the player has met, so a snapshot
/// stays small on a large map.
class Outputs {
public:
    /// `wiring` is null for a world that has none.
    Outputs(const Wiring* wiring, const std::string& player_name) : wiring_(wiring), identity_(wiring, player_name) {}

    [[nodiscard]] bool exist() const { return wiring_ != nullptr; }

    /// For each trigger with wires that the player touches, in order. Returns whether the player passes it.
    bool touch(const Move& move, const Trigger& trigger);
    /// Fires for the triggers that the player has left, and then lets what is due take effect.
    void finish_tick(Move& move);

    void transfer(Transfer& state);

private:
    struct Touch {
        Slot<Wires> trigger;
        bool is_entered = false;
    };

    /// A number for a trigger or an output.
    template <class Item>
    struct Tally {
        Slot<Item> slot;
        std::uint64_t number = 0;
    };

    struct Queued {
        float time = 0;
        Slot<MapOutput> output;
        std::uint64_t order = 0;

        /// The greatest is the first to take effect.
        bool operator<(const Queued& other) const {
            return time != other.time ? time > other.time : order > other.order;
        }
    };

    void trigger_unless_resting(const Move& move, Slot<Wires> slot);
    void fire(const Move& move, std::span<const Slot<MapOutput>> outputs);
    void take_effect(Move& move, Slot<MapOutput> slot);

    const Wiring* wiring_;
    Identity identity_;
    // These four are in the order of their slots.
    std::vector<Touch> last_touches_;
    std::vector<Touch> touches_;
    std::vector<Tally<Wires>> rests_;        ///< The tick in which each may fire again.
    std::vector<Tally<MapOutput>> firings_;  ///< Of those that may fire only so often.
    std::vector<Queued> queue_;              ///< A heap.
    std::uint64_t queued_so_far_ = 0;
};

}  // namespace pmsim::source
