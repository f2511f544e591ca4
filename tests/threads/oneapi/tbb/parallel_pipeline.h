#pragma once

#include <algorithm>
#include <condition_variable>
#include <cstddef>
#include <exception>
#include <mutex>
#include <thread>
#include <tuple>
#include <vector>

#include <oneapi/tbb/task_arena.h>

// Takes the place of oneTBB's pipeline in tools/check-threads. The thread sanitizer cannot see how the system's compiled
// oneTBB hands work from thread to thread, so it would call each hand-over a race, and a suppression wide enough for
// those would hide real ones. This makes the same promises with threads and locks that the sanitizer knows. It has only
// the form that pmsim uses: a source in order, a parallel stage, and a sink in order.
namespace tbb {

enum class filter_mode { parallel, serial_in_order };

struct flow_control {
    void stop() { is_stopped = true; }
    bool is_stopped = false;
};

template <class... Bodies>
struct filter_chain {
    std::tuple<Bodies...> bodies;
};

template <class In, class Out, class Body>
filter_chain<Body> make_filter(filter_mode /*mode*/, Body body) {
    return {{body}};
}

template <class... Bodies, class Last>
filter_chain<Bodies..., Last> operator&(const filter_chain<Bodies...>& first, const filter_chain<Last>& last) {
    return {std::tuple_cat(first.bodies, last.bodies)};
}

template <class Source, class Stage, class Sink>
void parallel_pipeline(std::size_t tokens, const filter_chain<Source, Stage, Sink>& chain) {
    // The source and the sink have a lock each, because oneTBB lets them run at the same time.
    std::mutex source_mutex;
    flow_control control;
    std::size_t taken = 0;
    std::mutex sink_mutex;
    std::condition_variable turn;
    std::size_t delivered = 0;
    std::exception_ptr failure;

    const auto carry_one = [&] {
        std::unique_lock taking(source_mutex);
        if (control.is_stopped) return false;
        const auto item = std::get<0>(chain.bodies)(control);
        if (control.is_stopped) return false;
        const std::size_t ticket = taken++;
        taking.unlock();

        const auto result = std::get<1>(chain.bodies)(item);

        std::unique_lock delivering(sink_mutex);
        turn.wait(delivering, [&] { return failure || delivered == ticket; });
        if (failure) return false;
        std::get<2>(chain.bodies)(result);
        ++delivered;
        turn.notify_all();
        return true;
    };
    const auto carry_all = [&] {
        try {
            while (carry_one()) std::this_thread::yield();
        } catch (...) {
            const std::scoped_lock lock(sink_mutex);
            if (!failure) failure = std::current_exception();
            turn.notify_all();
        }
    };
    std::vector<std::thread> threads(std::min<std::size_t>(tokens, this_task_arena::max_concurrency()));
    for (std::thread& thread : threads) thread = std::thread(carry_all);
    for (std::thread& thread : threads) thread.join();
    if (failure) std::rethrow_exception(failure);
}

}  // namespace tbb
