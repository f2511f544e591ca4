#pragma once

#include <span>
#include <string>
#include <string_view>

#include <pybind11/pybind11.h>

#include "formats/table/arrays.hpp"

// The library's results as Python's own values. Arrays go as bytes, so that no build depends on NumPy's version.
namespace pmsim::python {

/// Bytes that are not UTF-8 become U+FFFD.
pybind11::str text_object(std::string_view text);
pybind11::list text_list(std::span<const std::string> texts);

pybind11::dict record_object(const Record& record);

/// As `--format jsonl` has it.
pybind11::dict row_object(const Columns& columns, const Frame& row);

/// For each array: its name, NumPy's name for its type, a copy of its bytes, and the texts that its numbers stand for.
pybind11::list arrays_object(const ArrayTable& table);

}  // namespace pmsim::python
