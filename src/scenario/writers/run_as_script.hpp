#pragma once

#include <cstdint>
#include <optional>

#include "pmsim/sim/scenario.hpp"

#include "input/script/script.hpp"

namespace pmsim {

/// Plays the scenario, and gives a script that sends the same commands, as nearly as the game's client can. Throws an
/// `Error` unless the engine takes scripts, or if the script would be past the limit on a file's size.
Script run_as_script(const Scenario& scenario);

/// How far one run's positions are from another's.
struct Parting {
    std::uint64_t first_frame = 0;
    double largest = 0;
    double at_end = 0;
};

/// Plays the scenario beside the same with `script` for its input. Nothing if every position is the same.
std::optional<Parting> parting_of(const Scenario& scenario, Script script);

}  // namespace pmsim
