#pragma once

#include <cstddef>
#include <optional>

#include "pmsim/sim/scenario.hpp"

#include "analysis/replay/move_watch.hpp"
#include "formats/recording/recording.hpp"

namespace pmsim::replay {

/// The largest difference in any part of the origin, and of the velocity.
struct Difference {
    double position = 0;
    double velocity = 0;
};

/// How far a run follows a recording.
struct Agreement {
    enum class Ending : std::uint8_t { whole, parted, level_change, run_ended, recording_ended };

    Ending ending = Ending::whole;
    std::size_t total = 0;   ///< The records that there are to compare.
    std::size_t agreed = 0;  ///< How many of them agree, from the first on.
    std::size_t exact = 0;   ///< How many are equal to the bit, likewise.
    std::size_t record = 0;  ///< The one that parts, or else the last that was compared.
    Difference largest;      ///< Among those that agree.

    // As things stand at that record.
    Motion recorded;
    Motion replayed;
    Difference allowed;
    Frame row;
};

/// Plays the scenario up to the first record that it misses by more than that kind of file allows.
Agreement compare_with(const Recording& recording, const Scenario& scenario);

/// Leaves a ground-truth file with one state for each row of the run that made it: that of a command's last part, after
/// the scenario's own start.
void line_up(Recording& ground_truth, const Scenario& scenario);

}  // namespace pmsim::replay
