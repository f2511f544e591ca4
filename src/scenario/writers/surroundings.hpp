#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "pmsim/formats/scenario_source.hpp"

#include "formats/text/json.hpp"

namespace pmsim::usercmds {

/// On one line, with a space after each comma and colon, as people write it.
std::string spaced_out(const Json& value);

/// The `replay` of a finished run has no `stop`. It states the frame rate, unless each segment has its `msec`.
enum class Copy : std::uint8_t { as_given, replay };

/// Every member of the scenario but its input, each on its own lines and followed by a comma, for a copy in `file`.
std::string surrounding_members(const ScenarioSource& source, const Scenario& scenario,
                                const std::filesystem::path& file, Copy copy, std::span<const Override> changes = {});

/// The whole scenario, with its overrides applied and its paths in full, so that it holds in any folder.
std::string movable_scenario(const ScenarioSource& source);

/// The whole of a scenario that has `usercmds`, with its overrides applied and a line for each segment.
std::string laid_out_scenario(const ScenarioSource& source);

}  // namespace pmsim::usercmds
