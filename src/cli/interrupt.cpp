#include "cli/interrupt.hpp"

#include <atomic>
#include <chrono>
#include <csignal>

#include <unistd.h>

#include "cli/subcommand.hpp"
#include "formats/output/temporary_file.hpp"

namespace pmsim::cli {
namespace {

using Clock = std::chrono::steady_clock;

std::atomic<bool> deferring;
std::atomic<bool> interrupted;
std::atomic<Clock::time_point> first_interrupt{Clock::time_point::max()};

/// `timeout` signals a program and then its group, so two that come together are one.
bool is_first_interrupt() {
    const Clock::time_point now = Clock::now();
    if (!interrupted.exchange(true)) first_interrupt = now;
    return now - std::chrono::milliseconds(100) < first_interrupt.load();
}

extern "C" void on_signal(int number) {
    if (number == SIGINT && deferring && is_first_interrupt()) return;
    abandon_temporary_files();
    if (number == SIGINT) _exit(static_cast<int>(Status::interrupted));
    std::signal(number, SIG_DFL);
    std::raise(number);
}

}  // namespace

void handle_signals() {
    for (const int number : {SIGINT, SIGTERM, SIGPIPE}) std::signal(number, on_signal);
    if (std::signal(SIGHUP, on_signal) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // As under nohup.
    // A limit on file size then fails the write, which is reported like a full disk.
    std::signal(SIGXFSZ, SIG_IGN);
}

void defer_interrupt() { deferring = true; }

bool was_interrupted() { return interrupted; }

}  // namespace pmsim::cli
