#pragma once

#include <string>
#include <vector>

#include "pmsim/formats/scenario_source.hpp"

#include "cli/subcommand.hpp"
#include "sweep/grid/grid.hpp"

namespace pmsim::cli {

struct VaryOptions {
    std::vector<std::string> lists;

    Option option(bool required = false);

    /// Throws an `Error` for a bad list, a path that leads nowhere in `source`, or one that a later one replaces.
    [[nodiscard]] Grid grid(const ScenarioSource& source) const;
};

}  // namespace pmsim::cli
