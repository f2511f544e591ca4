#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "pmsim/analysis/summary.hpp"
#include "pmsim/formats/table_writer.hpp"

#include "formats/output/descriptor.hpp"
#include "sweep/runner/trace_names.hpp"

namespace pmsim {

/// Where `--traces` keeps each combination's trace, under its number. A hidden file there says whose they are.
class TraceFolder {
public:
    /// Makes the folder. No trace may replace one of `kept_files`.
    TraceFolder(std::filesystem::path folder, Format format, std::uint64_t total, std::vector<std::string> kept_files);

    /// Deletes another sweep's traces, and keeps other sweeps out from then on. Its own shards may share the folder.
    void claim(const std::string& fingerprint);

    [[nodiscard]] bool has(std::uint64_t combination) const;

    /// Plays the scenario, on any thread. An `Error` is the run's own: a failure to write is some other exception.
    Summary record(const Scenario& scenario, std::uint64_t combination) const;

private:
    [[nodiscard]] bool is_kept(const std::string& path) const;
    void take_over(const std::string& old_claim, const std::string& new_claim) const;

    std::filesystem::path folder_;
    Format format_;
    TraceNames names_;
    std::vector<std::string> kept_files_;
    std::string claim_path_;
    Descriptor claim_;
};

}  // namespace pmsim
