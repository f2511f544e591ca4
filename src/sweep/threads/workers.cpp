#include "sweep/threads/workers.hpp"

#include <algorithm>
#include <deque>
#include <new>
#include <string>
#include <system_error>
#include <thread>

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include "pmsim/core/error.hpp"

namespace pmsim {

/// A thread that waits in an arena for a task that is never run, and meanwhile does the arena's other work.
class Workers::Helper {
public:
    explicit Helper(tbb::task_arena& arena) : awaited_(group_.defer([] {})), thread_([this, &arena] { help(arena); }) {}
    Helper(const Helper&) = delete;
    Helper& operator=(const Helper&) = delete;
    ~Helper() {
        awaited_ = {};
        thread_.join();
    }

private:
    void help(tbb::task_arena& arena) {
        try {
            arena.execute([this] { group_.wait(); });
        } catch (const std::bad_alloc&) {
            return;  // The others do its share.
        }
    }

    tbb::task_group group_;
    tbb::task_handle awaited_;
    std::thread thread_;
};

struct Workers::State {
    /// Every place is reserved for a thread of ours.
    explicit State(int threads) : arena(threads, threads) { arena.initialize(); }

    tbb::task_arena arena;
    std::deque<Helper> helpers;
};

Workers::Workers(std::uint64_t jobs, std::uint64_t tasks) {
    const std::uint64_t cores = tbb::info::default_concurrency();
    const std::uint64_t threads = std::clamp<std::uint64_t>(tasks, 1, jobs == 0 ? cores : jobs);
    state_ = std::make_unique<State>(static_cast<int>(threads));
    try {
        while (count() < threads) state_->helpers.emplace_back(state_->arena);
    } catch (const std::system_error& error) {
        if (jobs == 0) return;
        throw Error("--jobs: the system cannot start " + std::to_string(threads) + " threads (" +
                    error.code().message() + "); ask for fewer");
    }
}

Workers::~Workers() = default;

std::size_t Workers::count() const { return state_->helpers.size() + 1; }

void Workers::run(const std::function<void()>& work) { state_->arena.execute(work); }

}  // namespace pmsim
