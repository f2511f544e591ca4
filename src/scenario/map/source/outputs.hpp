#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "formats/map/entity.hpp"
#include "world/wiring.hpp"

namespace pmsim::maps::vbsp {

/// Seconds of any length, since mappers write huge ones for "never".
float seconds_in(std::string_view text);

/// One key of a trigger that is an output.
struct OutputKey {
    std::string_view key;
    std::vector<Slot<MapOutput>> Wires::* list = nullptr;  ///< The one that it belongs in.
    std::optional<MapOutput> output;                       ///< Nothing unless pmsim simulates it.
};

/// In the order of the file.
std::vector<OutputKey> outputs_of(const Entity& trigger);

}  // namespace pmsim::maps::vbsp
