#pragma once

#include "formats/hltas/scanner.hpp"
#include "input/script/script.hpp"

namespace pmsim::hltas {

// bulk_parser.cpp
Bulk parse_bulk(Scanner& line);

// special_line_parser.cpp
/// None unless the line begins with a special line's keyword.
std::optional<ScriptLine> parse_special_line(Scanner line);
std::vector<std::string_view> special_line_names();

}  // namespace pmsim::hltas
