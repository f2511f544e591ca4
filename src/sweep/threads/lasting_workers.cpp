#include "sweep/threads/lasting_workers.hpp"

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include <oneapi/tbb/info.h>
#include <unistd.h>

namespace pmsim {

class LastingWorkers::Crew {
public:
    explicit Crew(std::size_t helpers) {
        try {
            while (helpers_.size() < helpers)
                helpers_.emplace_back([this](const std::stop_token& stop) { help(stop); });
        } catch (const std::system_error&) {
            return;  // The others do their share.
        }
    }

    [[nodiscard]] bool is_in_this_process() const { return process_ == getpid(); }

    void for_each(std::size_t tasks, const std::function<void(std::size_t)>& work) {
        std::unique_lock lock(mutex_);
        work_ = &work;
        waiting_ = unfinished_ = tasks;
        has_work_.notify_all();
        take_tasks(lock);
        is_done_.wait(lock, [this] { return unfinished_ == 0; });
        if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
    }

private:
    void help(const std::stop_token& stop) {
        std::unique_lock lock(mutex_);
        while (has_work_.wait(lock, stop, [this] { return waiting_ > 0; })) take_tasks(lock);
    }

    void take_tasks(std::unique_lock<std::mutex>& lock) {
        while (waiting_ > 0) {
            const std::size_t task = --waiting_;
            lock.unlock();
            std::exception_ptr failure;
            try {
                (*work_)(task);
            } catch (...) {
                failure = std::current_exception();
            }
            lock.lock();
            if (failure) failure_ = std::move(failure);
            if (--unfinished_ == 0) is_done_.notify_one();
        }
    }

    pid_t process_ = getpid();
    std::mutex mutex_;
    std::condition_variable_any has_work_;
    std::condition_variable is_done_;
    const std::function<void(std::size_t)>* work_ = nullptr;
    std::size_t waiting_ = 0;
    std::size_t unfinished_ = 0;
    std::exception_ptr failure_;
    std::vector<std::jthread> helpers_;
};

LastingWorkers::LastingWorkers(std::uint64_t jobs, std::uint64_t tasks)
    : count_(std::clamp<std::uint64_t>(tasks, 1, jobs == 0 ? tbb::info::default_concurrency() : jobs)) {}

LastingWorkers::LastingWorkers(const LastingWorkers& other) : count_(other.count_) {}

LastingWorkers::~LastingWorkers() { abandon_if_forked(); }

void LastingWorkers::for_each(std::size_t tasks, const std::function<void(std::size_t)>& work) {
    abandon_if_forked();
    if (!crew_) crew_ = std::make_unique<Crew>(count_ - 1);
    crew_->for_each(tasks, work);
}

/// A child has none of its parent's threads, so it cannot wait for them to end.
void LastingWorkers::abandon_if_forked() {
    if (crew_ && !crew_->is_in_this_process()) abandoned_ = crew_.release();
}

}  // namespace pmsim
