#pragma once

#include <cstddef>
#include <string_view>

#include "formats/table/table_reader.hpp"
#include "view/sheet.hpp"

namespace pmsim::view {

/// A sweep's table as the sweep wrote it, however its rows and columns have been moved since.
struct SweepSheet {
    Sheet sheet;  ///< The axes come first, as text fields.
    std::size_t axis_count = 0;
};

SweepSheet read_sweep(TableReader& table, std::size_t most_rows);

/// Whether every sweep has it. Any other result is a measure, which may be text.
bool is_usual_result(std::string_view name);

}  // namespace pmsim::view
