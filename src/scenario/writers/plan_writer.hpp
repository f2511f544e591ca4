#pragma once

#include <filesystem>
#include <string>

#include "pmsim/formats/scenario_source.hpp"

#include "input/segment_plan.hpp"

// A scenario with other input and all its other keys, as the text of `file`. `scenario` is what `source` builds.
namespace pmsim {

std::string scenario_with_segments(const ScenarioSource& source, const Scenario& scenario, const SegmentPlan& plan,
                                   const std::filesystem::path& file);

/// The script is named as standing beside `file`.
std::string scenario_with_script(const ScenarioSource& source, const Scenario& scenario,
                                 const std::filesystem::path& script, const std::filesystem::path& file);

}  // namespace pmsim
