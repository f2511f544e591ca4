#pragma once

#include <optional>
#include <string_view>

#include "pmsim/core/recorder.hpp"

#include "math/arithmetic.hpp"

// What the engines' slides tell `--explain`.
namespace pmsim {

/// A velocity that planes have turned, with the rule that acted if it did more than clip.
struct Deflection {
    Vec3 velocity;
    std::optional<Cause> cause;

    /// Stops a player who would otherwise shake to and fro in a corner.
    template <class Number>
    [[nodiscard]] Deflection unless_against(const Vector3<Number>& entry) const {
        if (dot(converted<Number>(velocity), entry) <= 0) return {{}, is_zero(velocity) ? cause : Cause::turned_back};
        return {by_parts(velocity), cause};
    }
};

inline void note_cause(Recorder* recorder, Cause cause, std::string_view solid = {}) {
    if (recorder != nullptr) [[unlikely]]
        recorder->cause(cause, solid);
}

inline void note_attempt(Recorder* recorder, bool is_second) {
    if (recorder != nullptr) [[unlikely]]
        recorder->attempt_began(is_second);
}

inline void note_second_attempt_dropped(Recorder* recorder) {
    if (recorder != nullptr) [[unlikely]]
        recorder->second_attempt_dropped();
}

/// Whether next to nothing is left of the speed, or of its level part, which is what a trace calls `speed`.
inline bool is_halted(const Vec3& before, const Vec3& after) {
    constexpr float share = 0.05F;
    return length(after) < share * length(before) || length(level(after)) < share * length(level(before));
}

inline void record_impact(Recorder& recorder, std::string_view solid, const Vec3& normal, const Vec3& before,
                          const Deflection& turn) {
    recorder.impact(solid, normal, before, turn.velocity);
    const bool halted = is_halted(before, turn.velocity);
    if (turn.cause) {
        recorder.cause(turn.cause == Cause::crease && halted ? Cause::wedged : *turn.cause, {});
    } else if (halted) {
        recorder.cause(Cause::head_on, {});
    }
}

}  // namespace pmsim
