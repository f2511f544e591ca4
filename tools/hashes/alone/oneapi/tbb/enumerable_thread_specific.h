#pragma once

// The runner has one thread, and so needs no oneTBB built for its target.
namespace tbb {

template <class Value>
struct enumerable_thread_specific {
    Value& local() { return value; }

    Value value;
};

}  // namespace tbb
