#include "formats/output/temporary_file.hpp"

#include <array>
#include <atomic>
#include <utility>

#include <unistd.h>

namespace pmsim {
namespace {

// A signal handler may take no lock, so the paths stand in a fixed table.
std::array<std::atomic<const char*>, 4096> temporary_paths;
std::atomic<bool> are_abandoned;

/// Holds another thread still while the handler cleans up, so that it neither frees a path nor makes a new file.
void wait_if_abandoned() {
    while (are_abandoned) pause();
}

}  // namespace

TemporaryFile::TemporaryFile(std::string path) : path_(std::move(path)) {
    for (const char* vacant = nullptr; !temporary_paths[slot_].compare_exchange_strong(vacant, path_.c_str());
         vacant = nullptr) {
        slot_ = (slot_ + 1) % temporary_paths.size();
    }
    wait_if_abandoned();
}

TemporaryFile::~TemporaryFile() {
    unlink(path_.c_str());
    temporary_paths[slot_] = nullptr;
    wait_if_abandoned();
}

void abandon_temporary_files() {
    are_abandoned = true;
    for (const auto& slot : temporary_paths) {
        if (const char* path = slot.load()) unlink(path);
    }
}

}  // namespace pmsim
