#pragma once

#include <span>
#include <string>
#include <vector>

namespace pmsim::cli {

/// The files among `paths`, and the `*.json` below each folder in sorted order, each once. Throws an `Error` for a
/// path that gives none.
std::vector<std::string> find_scenarios(std::span<const std::string> paths);

/// `NAME.trace.csv` beside the scenario. It need not exist.
std::string stored_trace_of(const std::string& scenario);

}  // namespace pmsim::cli
