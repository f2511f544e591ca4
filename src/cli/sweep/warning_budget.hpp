#pragma once

#include <mutex>
#include <set>
#include <span>
#include <string>

namespace pmsim::cli {

/// Shows each warning once, up to a limit, since one that quotes a varied value is new in every run.
class WarningBudget {
public:
    /// Any thread may call it.
    void show(std::span<const std::string> warnings);

private:
    std::mutex mutex_;
    std::set<std::string> seen_;
};

}  // namespace pmsim::cli
