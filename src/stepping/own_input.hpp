#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "pmsim/sim/run.hpp"

#include "core/interrupt_check.hpp"
#include "formats/table/arrays.hpp"

// A scenario's own input, which is played before any that a caller gives.
namespace pmsim {

/// Hands `sink` the present row, and then each that is left of the input.
template <class Sink>
void play_own_input(Run& run, const InterruptCheck& check, Sink sink) {
    do {
        sink(run.frame());
        check_now_and_then(check, run.frame().number);
    } while (run.advance());
}

/// The `line` of its last segment or its script's last line, after which a caller's segments are numbered.
std::uint32_t last_own_line(const Scenario& scenario);

/// The columns that `list` names, or all if it is empty. It has the scenario work out those that are optional.
Columns ask_for_columns(Scenario& scenario, std::string_view list);

/// For a caller who gives input to a run that can play no more.
std::string stopped_warning(const Frame& last_row);

/// The whole trace. Throws an `Error` when it grows past `most_cells`.
ArrayTable trace_arrays(Scenario scenario, std::string_view columns, const InterruptCheck& check = {},
                        std::uint64_t most_cells = 500'000'000);

}  // namespace pmsim
