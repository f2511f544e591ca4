#pragma once

#include <atomic>

// Goes with parallel_pipeline.h, which starts its own threads and needs only their number. A thread that entered a real
// arena would take memory from oneTBB's allocator, whose locks the thread sanitizer cannot see.
namespace tbb {

namespace this_task_arena {
inline std::atomic<int> concurrency = 1;
inline int max_concurrency() { return concurrency; }
}  // namespace this_task_arena

class task_arena {
public:
    task_arena(int threads, unsigned /*reserved*/) : threads_(threads) {}

    void initialize() {}

    template <class Work>
    void execute(const Work& work) {
        this_task_arena::concurrency = threads_;
        work();
    }

private:
    int threads_;
};

}  // namespace tbb
