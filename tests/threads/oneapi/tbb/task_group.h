#pragma once

// Goes with task_arena.h. That arena has no work for a waiting thread to do, so there is nothing to wait for.
namespace tbb {

struct task_handle {};

struct task_group {
    template <class Work>
    task_handle defer(Work /*work*/) {
        return {};
    }
    void wait() {}
};

}  // namespace tbb
