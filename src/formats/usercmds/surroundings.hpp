#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "pmsim/formats/scenario_source.hpp"

namespace pmsim::usercmds {

/// Segments that replay a finished run have no need of its `stop`.
enum class Stop : std::uint8_t { kept, left_out };

/// Every member of the scenario but its input, each on its own lines and followed by a comma, for a copy in `file`.
std::string surrounding_members(const ScenarioSource& source, const Scenario& scenario,
                                const std::filesystem::path& file, Stop stop);

}  // namespace pmsim::usercmds
