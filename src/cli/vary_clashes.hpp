#pragma once

#include "pmsim/analysis/grid.hpp"
#include "pmsim/formats/scenario_source.hpp"

namespace pmsim::cli {

/// Throws an `Error` if one axis undoes an earlier one, whose column would then show values that no run had.
void check_axes_apart(const ScenarioSource& source, const Grid& grid);

}  // namespace pmsim::cli
