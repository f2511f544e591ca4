#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "pmsim/formats/scenario_source.hpp"

#include "core/interrupt_check.hpp"
#include "formats/table/arrays.hpp"

namespace pmsim {

struct SweepArrays {
    ArrayTable table;
    std::vector<std::string> warnings;  ///< Those of combinations that are bad input too.
};

/// A whole sweep, in memory. `lists` are as for `grid_over`, and any of the threads may call `check`.
SweepArrays sweep_arrays(const ScenarioSource& source, std::span<const Override> lists, const std::string& columns,
                         std::uint64_t jobs, const InterruptCheck& check = {});

}  // namespace pmsim
