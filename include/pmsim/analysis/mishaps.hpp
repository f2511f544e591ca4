#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "pmsim/sim/scenario.hpp"

namespace pmsim {

/// An `until` segment that ran out of time.
struct CapMet {
    /// `fallen` is falling, and already below the start.
    enum class Motion : std::uint8_t { resting, moving, rising, falling, fallen };

    std::uint32_t entry = 0;  ///< For `InputPlan::place_of`.
    Motion motion = Motion::resting;
    double time = 0;
};

/// What befell a run that may make it the answer to another question than the one that was meant.
struct Mishaps {
    std::uint64_t timeouts = 0;
    std::vector<CapMet> caps;  ///< The first time for each of the first few segments.
    bool has_died = false;
    std::optional<std::uint64_t> level_change;  ///< The frame in which one ended the run.
};

class MishapWatch {
public:
    explicit MishapWatch(const Scenario& scenario);

    void add(const Frame& row) {
        if (row.timeouts.count != seen_.timeouts) [[unlikely]]
            note_cap(row);
    }
    /// `last_row` is the run's frame once `advance` has returned false.
    [[nodiscard]] Mishaps finish(const Frame& last_row);

private:
    void note_cap(const Frame& row);

    float start_height_;
    bool starts_alive_;
    Mishaps seen_;
};

/// Plays a scenario in which the cap of `cap`'s segment has been raised to `seconds`. False if that segment merely runs
/// out again, as when the player stands at a wall or falls into the void.
bool gains_from_longer_cap(const Scenario& lengthened, const CapMet& cap, double seconds);

}  // namespace pmsim
