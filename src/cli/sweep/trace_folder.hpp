#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "pmsim/analysis/summary.hpp"
#include "pmsim/formats/table_writer.hpp"

namespace pmsim::cli {

/// Where `--traces` keeps each combination's trace, under its number.
class TraceFolder {
public:
    /// Makes the folder. No trace may replace one of `kept_files`.
    TraceFolder(std::filesystem::path folder, Format format, std::uint64_t total, std::vector<std::string> kept_files);

    /// Plays the scenario, on any thread. An `Error` is the run's own: a failure to write is some other exception.
    Summary record(const Scenario& scenario, std::uint64_t combination) const;

private:
    std::filesystem::path folder_;
    Format format_;
    std::size_t digits_;
    std::vector<std::string> kept_files_;
};

}  // namespace pmsim::cli
