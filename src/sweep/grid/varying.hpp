#pragma once

#include <span>
#include <string>
#include <vector>

#include "pmsim/formats/scenario_source.hpp"

#include "sweep/grid/grid.hpp"

namespace pmsim {

/// The grid for some paths, each with a list as `--vary` takes it. Throws an `Error` for a bad list, a path that leads
/// nowhere in `source`, or one that a later one replaces.
Grid grid_over(const ScenarioSource& source, std::span<const Override> lists);

/// Of what is set or varied to no effect. `observes` says whether the runs are watched over the network.
std::vector<std::string> idle_setting_warnings(const ScenarioSource& source, const Grid& grid, bool observes);

}  // namespace pmsim
