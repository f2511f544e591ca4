#include "cli/messages.hpp"

#include <algorithm>
#include <cstdio>
#include <set>
#include <utility>

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <unistd.h>

#include "core/lexical.hpp"
#include "core/text.hpp"

namespace pmsim::cli {
namespace {

constexpr const char* wipe_line = "\r\x1b[K";

bool is_terminal() { return isatty(STDERR_FILENO) != 0; }

spdlog::logger& logger() {
    static spdlog::logger instance = [] {
        spdlog::logger made("pmsim", std::make_shared<spdlog::sinks::stderr_sink_mt>());
        made.set_pattern(std::string(is_terminal() ? wipe_line : "") + "%n: %v");
        return made;
    }();
    return instance;
}

}  // namespace

void report(std::string_view message) {
    // A fault in an expression ends with two lines of its own: the text, and a caret.
    const std::size_t last = message.rfind('\n');
    const bool has_caret = last != std::string_view::npos && trimmed(message.substr(last)) == "^";
    const std::size_t end = std::min(has_caret ? message.rfind('\n', last - 1) : message.size(), message.size());
    logger().error("{}{}", on_one_line(message.substr(0, end)), message.substr(end));
}

void warn(std::span<const std::string> warnings) {
    static std::mutex mutex;
    static std::set<std::string> shown;
    for (const std::string& warning : warnings) {
        const std::scoped_lock lock(mutex);
        if (shown.insert(warning).second) logger().warn("warning: {}", on_one_line(warning));
    }
}

Progress::Progress(std::string unit, std::uint64_t total)
    : unit_(std::move(unit)), total_(total), visible_(is_terminal()) {}

Progress::~Progress() {
    if (visible_) std::fputs(wipe_line, stderr);
}

void Progress::update(std::uint64_t done, std::string_view remark) {
    if (!visible_) return;
    const std::scoped_lock lock(mutex_);
    const auto now = std::chrono::steady_clock::now();
    if (now < next_update_) return;
    next_update_ = now + std::chrono::milliseconds(100);
    const double percent = total_ == 0 ? 100 : 100 * static_cast<double>(done) / static_cast<double>(total_);
    std::fputs(fmt::format("{}{}/{} {} ({:.0f}%) {}", wipe_line, done, total_, unit_, percent, remark).c_str(), stderr);
}

}  // namespace pmsim::cli
