#pragma once

#include <string>
#include <string_view>

#include "formats/recording/recording.hpp"

namespace pmsim {

/// The text of a scenario that plays the recording's steps. `map` is left out if empty.
std::string recorded_scenario(const Recording& recording, std::string_view map);

}  // namespace pmsim
