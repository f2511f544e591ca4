#pragma once

#include <string>
#include <vector>

#include "pmsim/analysis/grid.hpp"
#include "pmsim/formats/scenario_source.hpp"

#include "cli/subcommand.hpp"

namespace pmsim::cli {

struct VaryOptions {
    std::vector<std::string> lists;

    Option option(bool required = false);

    /// Throws an `Error` for a bad list, a path that leads nowhere in `source`, or one that a later one replaces.
    [[nodiscard]] Grid grid(const ScenarioSource& source) const;
};

/// What `ScenarioSource::build` takes to make one combination, from 1 to the grid's size.
std::vector<Override> overrides_for(const Grid& grid, std::uint64_t combination);

}  // namespace pmsim::cli
