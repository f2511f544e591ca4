#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Plain text for a person to read.
namespace pmsim::plain_text {

using Grid = std::vector<std::vector<std::string>>;

/// A line for each row, with the columns lined up.
std::string aligned(const Grid& grid);

/// Puts `margin` before each line that is not empty.
std::string indented(std::string_view lines, std::string_view margin);

/// "1 row", "2 rows".
std::string counted(std::uint64_t count, std::string_view noun);

}  // namespace pmsim::plain_text
