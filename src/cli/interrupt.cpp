#include "cli/interrupt.hpp"

#include <array>
#include <atomic>
#include <csignal>
#include <utility>

#include <unistd.h>

#include "cli/subcommand.hpp"

namespace pmsim::cli {
namespace {

// A signal handler may take no lock, so the paths stand in a fixed table.
std::array<std::atomic<const char*>, 4096> temporary_paths;
std::atomic<bool> deferring;
std::atomic<bool> interrupted;
std::atomic<bool> ending;

extern "C" void on_signal(int number) {
    if (number == SIGINT && deferring && !interrupted.exchange(true)) return;
    ending = true;
    for (const auto& slot : temporary_paths) {
        if (const char* path = slot.load()) unlink(path);
    }
    if (number == SIGINT) _exit(static_cast<int>(Status::interrupted));
    std::signal(number, SIG_DFL);
    std::raise(number);
}

/// Holds another thread still while the handler cleans up, so that it neither frees a path nor makes a new file.
void wait_if_ending() {
    while (ending) pause();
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

TemporaryFile::TemporaryFile(std::string path) : path_(std::move(path)) {
    for (const char* vacant = nullptr; !temporary_paths[slot_].compare_exchange_strong(vacant, path_.c_str());
         vacant = nullptr) {
        slot_ = (slot_ + 1) % temporary_paths.size();
    }
    wait_if_ending();
}

TemporaryFile::~TemporaryFile() {
    unlink(path_.c_str());
    temporary_paths[slot_] = nullptr;
    wait_if_ending();
}

}  // namespace pmsim::cli
