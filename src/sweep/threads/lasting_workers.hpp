#pragma once

#include <cstdint>
#include <memory>

#include <unistd.h>

#include "sweep/threads/workers.hpp"

namespace pmsim {

/// Workers for something that outlasts one command, and so may be copied, or find itself in a process that has forked.
/// Either way it starts threads of its own.
class LastingWorkers {
public:
    LastingWorkers(std::uint64_t jobs, std::uint64_t tasks) : jobs_(jobs), tasks_(tasks) {}
    LastingWorkers(const LastingWorkers& other) : LastingWorkers(other.jobs_, other.tasks_) {}
    LastingWorkers& operator=(const LastingWorkers&) = delete;
    ~LastingWorkers() { abandon_if_forked(); }

    Workers& get() {
        abandon_if_forked();
        if (!workers_) {
            workers_ = std::make_unique<Workers>(jobs_, tasks_);
            process_ = getpid();
        }
        return *workers_;
    }

private:
    /// A child has none of its parent's threads, so it cannot wait for them to end.
    void abandon_if_forked() {
        if (process_ != getpid()) abandoned_ = workers_.release();
    }

    std::uint64_t jobs_;
    std::uint64_t tasks_;
    std::unique_ptr<Workers> workers_;
    Workers* abandoned_ = nullptr;
    pid_t process_ = 0;
};

}  // namespace pmsim
