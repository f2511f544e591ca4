#pragma once

#include <string>
#include <vector>

#include "pmsim/analysis/mishaps.hpp"
#include "pmsim/formats/scenario_source.hpp"

namespace pmsim {

/// Whether the segment at `place` needed a longer cap. One is often met by design, where the `until` could never hold,
/// and only playing on tells the two apart.
bool is_cut_short(const ScenarioSource& source, std::vector<Override> overrides, const std::string& place,
                  const CapMet& cap);

/// For one run whose expectations are checked, a warning for each segment that was cut short, and for an
/// unexpected level change.
std::vector<std::string> cut_short_warnings(const ScenarioSource& source, const Scenario& scenario,
                                            const Mishaps& mishaps);

}  // namespace pmsim
