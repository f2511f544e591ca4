#pragma once

#include <span>
#include <string>
#include <vector>

#include "pmsim/formats/scenario_source.hpp"

#include "formats/text/json.hpp"

namespace pmsim {

/// The root of the tree of settings.
const Setting& scenario_setting();

/// Changes `document`, a scenario or some of its top-level keys, and returns the kind of value that the path names.
/// `engine` decides which frame-rate keys replace each other. Throws an `Error` for a path that leads nowhere.
Setting::Kind apply_override(Json& document, const Override& change, const EngineInfo& engine);

/// Giving one path twice is a way to change a default, but nobody gives two frame rates on purpose.
std::vector<std::string> rival_warnings(std::span<const Override> settings);

}  // namespace pmsim
