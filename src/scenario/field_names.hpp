#pragma once

#include <string>
#include <string_view>
#include <vector>

// The names that summaries and sweeps give to fields of their own, and so keep from a scenario's measures.

namespace pmsim {

/// The fields that every summary starts with, in any engine.
const std::vector<std::string>& summary_field_names();

/// The counts that end a summary and a sweep's row: `timeouts`, then those of a live map's events. Release 1.0.0 lacked
/// them, so a measure may have such a name, and the count is named by `name_beside`.
const std::vector<std::string>& closing_count_stems();

inline constexpr std::string_view error_column = "error";
inline constexpr std::string_view combination_column = "combination";
inline constexpr std::string_view total_column = "combinations";

bool is_reserved_field(std::string_view name);

}  // namespace pmsim
