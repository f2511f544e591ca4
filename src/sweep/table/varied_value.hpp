#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "pmsim/core/cell.hpp"

#include "formats/table/table_reader.hpp"

// A varied value on its way into a table and back. Each `value` is text as `--vary` takes it.
namespace pmsim {

/// As CSV shows it.
Cell varied_cell(const std::string& value);

/// The value on one line, if it is `true`, `false`, `null`, a list or an object.
std::optional<std::string> json_literal(const std::string& value);

/// The value in a cell of the reader's row, which another program may have saved again.
std::string read_varied(const TableReader& reader, std::size_t column);

/// One value has one label, however it was spelt.
std::string varied_label(const std::string& value);

/// No number is written with a spare zero in front, so "007" is a name.
bool is_zero_padded(std::string_view text);

}  // namespace pmsim
