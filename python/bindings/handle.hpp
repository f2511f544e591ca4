#pragma once

#include <chrono>
#include <memory>
#include <mutex>
#include <utility>

#include <pybind11/pybind11.h>

#include "pmsim/core/error.hpp"

#include "bindings/unlocked.hpp"

// Python holds each object as a capsule. Unlike a bound class, a capsule cannot be made empty or be given another type.
namespace pmsim::python {

/// `Thing::capsule_name` tells the kinds apart.
template <class Thing>
pybind11::object capsule_of(std::unique_ptr<Thing> thing) {
    const auto destroy = [](PyObject* held) {
        delete static_cast<Thing*>(PyCapsule_GetPointer(held, Thing::capsule_name));
    };
    PyObject* const capsule = PyCapsule_New(thing.get(), Thing::capsule_name, destroy);
    if (capsule == nullptr) throw pybind11::error_already_set();
    [[maybe_unused]] const Thing* const owned_by_capsule = thing.release();
    return pybind11::reinterpret_steal<pybind11::object>(capsule);
}

template <class Thing>
Thing& thing_in(const pybind11::handle& capsule) {
    void* const thing = PyCapsule_GetPointer(capsule.ptr(), Thing::capsule_name);
    if (thing == nullptr) throw pybind11::error_already_set();
    return *static_cast<Thing*>(thing);
}

/// Makes the calls on one object take turns.
struct Turnstile {
    std::recursive_timed_mutex mutex;
    bool is_taken = false;
};

/// One call's sole use of the object in a capsule.
template <class Thing>
class Turn {
public:
    explicit Turn(const pybind11::handle& capsule)
        : thing_(thing_in<Thing>(capsule)), lock_(thing_.turnstile.mutex, std::try_to_lock) {
        if (!lock_) {
            run_unlocked([this](const InterruptCheck& check) {
                while (!lock_.try_lock_for(std::chrono::milliseconds(50))) check();
            });
        }
        if (std::exchange(thing_.turnstile.is_taken, true))
            throw Error("expected no call from a signal's handler on the object whose call it interrupted");
    }
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn() { thing_.turnstile.is_taken = false; }

    Thing* operator->() const { return &thing_; }

private:
    Thing& thing_;
    std::unique_lock<std::recursive_timed_mutex> lock_;
};

}  // namespace pmsim::python
