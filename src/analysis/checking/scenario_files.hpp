#pragma once

#include <span>
#include <string>
#include <vector>

namespace pmsim {

/// The files among `paths`, and below each folder in sorted order, each once: its `*.json`, its scripts that have a
/// stored trace, and its stored traces that belong to neither. Throws an `Error` for a path that gives none.
std::vector<std::string> find_scenarios(std::span<const std::string> paths);

/// `NAME.trace.csv` beside the scenario. It need not exist.
std::string stored_trace_of(const std::string& scenario);

bool is_stored_trace(const std::string& file);

/// True of a link to nothing too, so that it is reported and not passed over.
bool is_listed(const std::string& file);

}  // namespace pmsim
