#pragma once

#include <cmath>
#include <cstdint>
#include <string>

#include "pmsim/core/error.hpp"
#include "pmsim/core/limits.hpp"
#include "pmsim/engines/setup.hpp"

namespace pmsim {

inline void check_run_length(double count, const char* what) {
    if (count > static_cast<double>(limits::frames)) {
        throw Error("the run is past the limit of " + std::to_string(limits::frames) + " " + what);
    }
}

/// Turns frame lengths into the whole milliseconds that a GoldSrc command carries.
class MsecRounder {
public:
    explicit MsecRounder(Timing::Rounding rounding = Timing::Rounding::carry) : rounding_(rounding) {}

    int next(double length_ms) {
        if (const int whole = static_cast<int>(length_ms); whole == length_ms && carry_ == 0) return whole;
        // The allowance keeps a sum such as 3 x (1000/3) from falling just short of its whole number.
        const double total = carry_ + length_ms;
        const int msec = static_cast<int>(total + 1e-9);
        set_carry(total - msec);
        return msec;
    }

    void set_carry(double ms) {
        if (rounding_ == Timing::Rounding::carry) carry_ = ms;
    }

private:
    Timing::Rounding rounding_;
    double carry_ = 0;
};

/// Ends each `seconds` segment on the frame boundary nearest to its place on one timeline, so that rounding does not
/// add up and runs at different frame rates stay comparable.
class Timeline {
public:
    /// Plans that much more, and returns how many frames it takes to get there.
    std::uint64_t plan_seconds(double seconds, double length_ms) {
        planned_ms_ += 1000 * seconds;
        const double frames = std::floor((planned_ms_ - played_ms_) / length_ms + 0.5 + 1e-6);
        return frames > 0 ? static_cast<std::uint64_t>(std::min(frames, static_cast<double>(limits::frames))) : 0;
    }

    /// A plain copy would read both numbers at once, and stall on one that has just been stored.
    void copy_from(const Timeline& other) {
        planned_ms_ = other.planned_ms_;
        played_ms_ = other.played_ms_;
    }

    void plan(double ms) { planned_ms_ += ms; }
    void play(double ms) { played_ms_ += ms; }
    /// Later segments count their time from the last frame played.
    void restart() { planned_ms_ = played_ms_; }

private:
    double planned_ms_ = 0;
    double played_ms_ = 0;
};

}  // namespace pmsim
