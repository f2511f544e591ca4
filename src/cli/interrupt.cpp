#include "cli/interrupt.hpp"

#include <atomic>
#include <csignal>

#include <unistd.h>

#include "cli/subcommand.hpp"
#include "formats/output/temporary_file.hpp"

namespace pmsim::cli {
namespace {

std::atomic<bool> deferring;
std::atomic<bool> interrupted;

extern "C" void on_signal(int number) {
    if (number == SIGINT && deferring && !interrupted.exchange(true)) return;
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
