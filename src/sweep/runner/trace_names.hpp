#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace pmsim {

/// What one sweep calls its traces.
struct TraceNames {
    std::uint64_t total = 0;
    std::string extension;  ///< Without its dot.

    [[nodiscard]] std::string name(std::uint64_t combination) const;
    [[nodiscard]] bool includes(const std::string& name) const;
};

/// The traces to delete before `folder` takes those of `next`: any that `earlier` or `next` names. Throws an `Error`
/// for a file that is in the way and is no trace, and, if `earlier`'s total is 0, for any other numbered trace.
std::vector<std::filesystem::path> earlier_traces(const std::filesystem::path& folder, const TraceNames& earlier,
                                                  const TraceNames& next,
                                                  const std::function<bool(const std::string&)>& is_kept);

}  // namespace pmsim
