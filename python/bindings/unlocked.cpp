#include "bindings/unlocked.hpp"

#include <atomic>
#include <cfenv>
#include <chrono>
#include <future>
#include <thread>

#include <pybind11/pybind11.h>

namespace pmsim::python {
namespace {

namespace py = pybind11;
using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds between_looks(50);

// The interpreter's lock guards these two.
std::thread::id exiting_thread;
int calls_under_way = 0;

void leave_if_exiting() {
    if (exiting_thread == std::thread::id() || exiting_thread == std::this_thread::get_id()) return;
    PyErr_SetNone(PyExc_SystemExit);
    throw py::error_already_set();
}

class CountedCall {
public:
    CountedCall() { ++calls_under_way; }
    CountedCall(const CountedCall&) = delete;
    CountedCall& operator=(const CountedCall&) = delete;
    ~CountedCall() { --calls_under_way; }
};

/// Another module may have told the processor to flush tiny numbers to zero, or to round otherwise.
class DefaultRounding {
public:
    DefaultRounding() {
        std::fegetenv(&callers_);
        std::fesetenv(FE_DFL_ENV);
    }
    DefaultRounding(const DefaultRounding&) = delete;
    DefaultRounding& operator=(const DefaultRounding&) = delete;
    ~DefaultRounding() { std::fesetenv(&callers_); }

private:
    std::fenv_t callers_{};
};

struct Cancelled : std::exception {};

}  // namespace

void run_unlocked(const Work& work) {
    leave_if_exiting();
    const CountedCall counted;
    const py::gil_scoped_release released;
    const DefaultRounding rounding;
    work([next_look = Clock::now() + between_looks]() mutable {
        if (Clock::now() < next_look) return;
        const py::gil_scoped_acquire acquired;
        leave_if_exiting();
        if (PyErr_CheckSignals() != 0) throw py::error_already_set();
        next_look = Clock::now() + between_looks;
    });
}

void run_unlocked_aside(const Work& work) {
    run_unlocked([&](const InterruptCheck& check) {
        std::atomic<bool> is_cancelled = false;
        const InterruptCheck shared_check = [&] {
            if (is_cancelled) throw Cancelled();
        };
        std::future<void> done = std::async(std::launch::async, [&] { work(shared_check); });
        try {
            while (done.wait_for(between_looks) != std::future_status::ready) check();
        } catch (...) {
            is_cancelled = true;
            throw;
        }
        done.get();
    });
}

void end_calls_of_other_threads() {
    exiting_thread = std::this_thread::get_id();
    // After a fork, the count may be of threads that this process does not have.
    const auto deadline = Clock::now() + std::chrono::seconds(5);
    while (calls_under_way > 0 && Clock::now() < deadline) {
        const py::gil_scoped_release released;
        std::this_thread::sleep_for(between_looks / 10);
    }
}

}  // namespace pmsim::python
