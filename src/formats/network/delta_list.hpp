#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "formats/network/encoding.hpp"

namespace pmsim {

/// Reads the text of GoldSrc's `delta.lst`. Throws an `Error` with `file`, the line and what was expected.
std::vector<DeltaStructure> parse_delta_list(std::string_view text, std::string_view file);

std::vector<DeltaStructure> load_delta_list(const std::filesystem::path& file);

}  // namespace pmsim
