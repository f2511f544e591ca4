#pragma once

#include <optional>
#include <string_view>

#include "formats/text/json.hpp"

namespace pmsim::recordings {

/// What a log holds up to its last whole command. Nothing unless its only fault is that it ends too soon, after one.
std::optional<Json> whole_part_of_cut_log(std::string_view text);

}  // namespace pmsim::recordings
