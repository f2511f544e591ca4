#include <algorithm>

#include "pmsim/analysis/summary.hpp"
#include "pmsim/formats/sweep_table.hpp"

namespace pmsim {

bool is_reserved_field(std::string_view name) {
    return name.empty() || name == "passed" || name == error_column || name == combination_column ||
           name == total_column || std::ranges::count(summary_field_names(), name) > 0;
}

}  // namespace pmsim
