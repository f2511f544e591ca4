#pragma once

#include <algorithm>
#include <cmath>

#include "analysis/observer/observer.hpp"

// Times are whole microseconds, so that no rounding decides which of two things comes first.
namespace pmsim::observer {

inline Microseconds to_microseconds(double seconds) {
    // Later than any run ends, and small enough to add to.
    constexpr double never = 1e18;
    return static_cast<Microseconds>(std::min(std::floor(seconds * 1e6 + 0.5), never));
}

inline double to_seconds(Microseconds time) { return static_cast<double>(time) / 1e6; }

/// The time of tick `count` of something that happens `rate` times a second.
inline Microseconds tick_time(std::uint64_t count, double rate) {
    return to_microseconds(static_cast<double>(count) / rate);
}

/// How much of `span` has passed, at most 1.
inline double progress(Microseconds elapsed, Microseconds span) {
    return elapsed >= span || span == 0 ? 1 : static_cast<double>(elapsed) / static_cast<double>(span);
}

/// A time whose default is some number of snapshot intervals.
inline double or_intervals(const std::optional<double>& given, double intervals, const Network& network) {
    return given.value_or(intervals / network.snapshot_rate);
}

}  // namespace pmsim::observer
