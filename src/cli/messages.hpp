#pragma once

#include <chrono>
#include <cstdint>
#include <mutex>
#include <span>
#include <string>
#include <string_view>

// Everything that goes to standard error. Any thread may call these.
namespace pmsim::cli {

void report(std::string_view message);

/// Each warning is shown once, however often it is given.
void warn(std::span<const std::string> warnings);
inline void warn_of(const std::string& warning) { warn({&warning, 1}); }

/// A line that counts work done. It shows only on a terminal, and is wiped at the end.
class Progress {
public:
    Progress(std::string unit, std::uint64_t total);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    void update(std::uint64_t done, std::string_view remark = {});

private:
    std::string unit_;
    std::uint64_t total_;
    bool visible_;
    std::mutex mutex_;
    std::chrono::steady_clock::time_point next_update_;
};

}  // namespace pmsim::cli
