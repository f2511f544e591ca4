#pragma once

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "pmsim/input/segment.hpp"

#include "expr/lookback.hpp"
#include "input/input.hpp"
#include "input/tactics.hpp"

namespace pmsim {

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

    [[nodiscard]] std::unique_ptr<Input> start(const EngineInfo& engine, const Setup& setup,
                                               Controls& controls) const override;
    [[nodiscard]] std::string place_of(std::size_t entry) const override;
    [[nodiscard]] bool suits_convoy() const override { return !has_tactics_ && steps_.size() <= 1 << 14; }
    [[nodiscard]] bool ignores_rows() const override { return !has_tactics_ && !reads_rows_; }

    /// Throws an `Error` if it would pass the limit on frames.
    void check_length(const Setup& setup) const;

    [[nodiscard]] const std::vector<SegmentStep>& steps() const { return steps_; }
    /// For each step, the top-level segment or repeat that it belongs to, counted from 1.
    [[nodiscard]] std::vector<std::uint32_t> lines() const;
    /// For each `until` and formula that must see every row of the run. It has seen none.
    [[nodiscard]] const Lookback& lookback() const { return lookback_; }
    /// Of the most deeply nested repeat.
    [[nodiscard]] std::size_t depth() const { return depth_; }

private:
    std::vector<SegmentStep> steps_;
    Lookback lookback_;
    std::size_t depth_ = 0;
    bool has_tactics_ = false;
    bool reads_rows_ = false;  ///< It has an `until` or a formula.
    double counted_frames_ = 0;
    double timed_ms_ = 0;  ///< Of the `seconds` segments that use the scenario's frame length.
};

}  // namespace pmsim
