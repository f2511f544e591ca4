#pragma once

#include <string>
#include <vector>

#include "pmsim/formats/scenario_source.hpp"

#include "sweep/grid/grid.hpp"

// What a sweep learns before its first row. None of it depends on the shard, or takes longer for a larger grid.
namespace pmsim {

/// The files that the combinations are made from. Throws the scenario's `Error` if it has one that varying does not
/// mend, so that a typing mistake is refused once and not written into every row.
std::vector<std::string> survey_inputs(const ScenarioSource& source, const Grid& grid);

/// The fields of every combination's summary, together.
std::vector<std::string> survey_fields(const ScenarioSource& source, const Grid& grid);

}  // namespace pmsim
