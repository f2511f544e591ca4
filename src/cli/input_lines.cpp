#include "cli/input_lines.hpp"

#include <chrono>
#include <iostream>
#include <limits>
#include <thread>

#include "pmsim/core/error.hpp"

namespace pmsim::cli {
namespace {

/// Waking a process that sleeps takes several times as long as answering it, and a quick client's line is on its way.
void stay_awake_briefly() {
    const auto until = std::chrono::steady_clock::now() + std::chrono::microseconds(100);
    while (std::cin.rdbuf()->in_avail() == 0 && std::chrono::steady_clock::now() < until) std::this_thread::yield();
}

}  // namespace

InputLines::InputLines(std::size_t longest)
    : capacity_(longest + 2), buffer_(std::make_unique_for_overwrite<char[]>(capacity_)) {
    std::ios::sync_with_stdio(false);
}

std::optional<std::string_view> InputLines::next() {
    stay_awake_briefly();
    std::cin.getline(buffer_.get(), static_cast<std::streamsize>(capacity_));
    const auto taken = static_cast<std::size_t>(std::cin.gcount());
    if (std::cin.bad()) throw Error("<stdin>: cannot read it");
    if (taken == 0) return std::nullopt;
    if (std::cin.good()) return std::string_view(buffer_.get(), taken - 1);
    if (!std::cin.eof()) {
        std::cin.clear();
        std::cin.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
    }
    return std::string_view(buffer_.get(), taken);
}

}  // namespace pmsim::cli
