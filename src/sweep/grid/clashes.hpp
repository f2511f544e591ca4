#pragma once

#include "pmsim/formats/scenario_source.hpp"

#include "sweep/grid/grid.hpp"

namespace pmsim {

/// Throws an `Error` if one axis undoes an earlier one, whose column would then show values that no run had.
void check_axes_apart(const ScenarioSource& source, const Grid& grid);

}  // namespace pmsim
