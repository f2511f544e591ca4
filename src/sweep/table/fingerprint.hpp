#pragma once

#include <string>
#include <string_view>

#include "pmsim/formats/scenario_source.hpp"

#include "sweep/grid/grid.hpp"

namespace pmsim {

/// Stands for all that decides a sweep's rows: the scenario with its overrides, the contents of the files that it names
/// or that are varied, and the axes in their order. Folders, line ends, comments, the order of keys and the spelling of
/// numbers do not count. Stored sweeps hold it, so its definition is part of their format.
std::string sweep_fingerprint(const ScenarioSource& source, const Grid& grid, bool observes);

/// It is a letter and 16 hexadecimal digits, so that no program takes it for a number.
bool is_fingerprint(std::string_view text);

}  // namespace pmsim
