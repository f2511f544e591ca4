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

    /// Also warns of what has no effect. `observes` is false for a command that has `--observe` and was not given it.
    [[nodiscard]] Grid grid(const ScenarioSource& source, bool observes = true) const;
};

}  // namespace pmsim::cli
