#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "pmsim/core/command.hpp"
#include "pmsim/expr/expression.hpp"

namespace pmsim {

struct Tactics;

/// One command, held for a while.
struct Segment {
    std::uint64_t frames = 1;
    std::optional<double> seconds;  ///< In place of `frames`.
    std::optional<Expression> until;
    std::optional<int> msec;
    std::uint32_t position = 0;  ///< In the list that it was written in.

    float forwardmove = 0;
    float sidemove = 0;
    float upmove = 0;
    Buttons buttons;
    std::optional<float> pitch;
    std::optional<float> yaw;
    std::optional<float> roll;
    float yaw_step = 0;
    /// Only what the engine's pilot can do. With `strafe`, no `yaw` or `yaw_step`. Held apart, as the effects are,
    /// since a list may have millions of segments without them.
    std::shared_ptr<const Tactics> tactics;

    std::shared_ptr<const Effects> first_effects;  ///< Before its first frame.
    std::shared_ptr<const Effects> later_effects;  ///< Before each of the others.
    std::optional<double> length_ms;  ///< With `msec` and `frames`: a frame's length on the clock, if that differs.
};

}  // namespace pmsim
