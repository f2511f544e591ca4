#pragma once

#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/parallel_for.h>

#include "search/explore/scout.hpp"

namespace pmsim::search {

/// A round of exploring has no more outings, so more threads would be idle.
inline constexpr std::size_t most_tasks = 512;

/// A scout for each thread. No result may depend on which of them does what.
class Team {
public:
    explicit Team(const Course& course) : scouts_([&course] { return Scout(course); }) {}

    /// The calling thread's.
    Scout& scout() { return scouts_.local(); }

    /// Calls `work(scout, number)` for each number below `count`, in any order.
    template <class Work>
    void share_out(std::size_t count, Work work) {
        tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count), [&](const tbb::blocked_range<std::size_t>& range) {
            Scout& own = scout();
            for (std::size_t number = range.begin(); number < range.end(); ++number) work(own, number);
        });
    }

private:
    tbb::enumerable_thread_specific<Scout> scouts_;
};

}  // namespace pmsim::search
