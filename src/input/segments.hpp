#pragma once

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "pmsim/input/input.hpp"
#include "pmsim/input/tactics.hpp"

#include "expr/lookback.hpp"

namespace pmsim {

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
    /// Only what the engine's `Planning` allows. With `strafe`, no `yaw` or `yaw_step`. Held apart, as the effects
    /// are, since a list may have millions of segments without them.
    std::shared_ptr<const Tactics> tactics;

    std::shared_ptr<const Effects> first_effects;  ///< Before its first frame.
    std::shared_ptr<const Effects> later_effects;  ///< Before each of the others.
};

/// Whether it is a press or a push, which gets a frame however few its `seconds` are.
bool must_act(const Segment& segment);

/// These two bracket steps that are played `times` times, so a repeat is never unrolled.
struct RepeatStart {
    std::uint64_t times = 1;
    std::uint32_t position = 0;
};
struct RepeatEnd {};

using SegmentStep = std::variant<Segment, RepeatStart, RepeatEnd>;

/// Its input is a `ListInput`.
class SegmentPlan final : public InputPlan {
public:
    /// The brackets must pair up. Throws an `Error` past the limit on segments played.
    explicit SegmentPlan(std::vector<SegmentStep> steps);

    [[nodiscard]] std::unique_ptr<Input> start(const EngineInfo& engine, const Setup& setup) const override;
    [[nodiscard]] std::string place_of(std::size_t entry) const override;

    [[nodiscard]] const std::vector<SegmentStep>& steps() const { return steps_; }
    /// For each `until` that must see every row of the run. It has seen none.
    [[nodiscard]] const Lookback& lookback() const { return lookback_; }
    [[nodiscard]] bool has_tactics() const { return has_tactics_; }

private:
    std::vector<SegmentStep> steps_;
    Lookback lookback_;
    bool has_tactics_ = false;
    double counted_frames_ = 0;
    double timed_ms_ = 0;  ///< Of the `seconds` segments that use the scenario's frame length.
};

}  // namespace pmsim
