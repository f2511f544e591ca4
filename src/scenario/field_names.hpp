#pragma once

#include <string>
#include <string_view>
#include <vector>

// The names that summaries and sweeps give to fields of their own, and so keep from a scenario's measures.

namespace pmsim {

/// The fields that every summary starts with, in any engine.
const std::vector<std::string>& summary_field_names();

inline constexpr std::string_view error_column = "error";
inline constexpr std::string_view combination_column = "combination";
inline constexpr std::string_view total_column = "combinations";

bool is_reserved_field(std::string_view name);

}  // namespace pmsim
