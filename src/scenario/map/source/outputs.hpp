#pragma once

#include <optional>
#include <string_view>

#include "formats/map/entity.hpp"
#include "world/wiring.hpp"

namespace pmsim::maps::vbsp {

/// Seconds of any length, since mappers write huge ones for "never".
float seconds_in(std::string_view text);

/// Whether a key and its value are an output of any kind.
bool is_output(std::string_view key, std::string_view value);

/// The list of `Wires` that a key of this trigger fills, or null.
std::vector<Slot<MapOutput>> Wires::* outputs_under(const Entity& trigger, std::string_view key);

/// Nothing unless it is one of those that pmsim simulates. Throws an `Error` for a number past the limit.
std::optional<MapOutput> output_in(const Entity& trigger, std::string_view key, std::string_view value);

}  // namespace pmsim::maps::vbsp
