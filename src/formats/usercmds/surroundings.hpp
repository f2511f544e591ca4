#pragma once

#include <filesystem>
#include <string>

#include "pmsim/formats/scenario_source.hpp"

namespace pmsim::usercmds {

/// Every member of the scenario but its input, each on its own lines and followed by a comma, for a copy in `file`.
std::string surrounding_members(const ScenarioSource& source, const Scenario& scenario,
                                const std::filesystem::path& file);

}  // namespace pmsim::usercmds
