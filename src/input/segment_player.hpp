#pragma once

#include <map>

#include "pmsim/input/segments.hpp"

#include "input/frame_clock.hpp"

namespace pmsim {

class SegmentPlayer final : public Input {
public:
    SegmentPlayer(std::shared_ptr<const SegmentPlan> plan, const Setup& setup);

    [[nodiscard]] std::unique_ptr<Input> clone() const override;
    bool next(Engine& engine, Frame& last, Command& command) override;

private:
    struct Lap {
        std::size_t first_step;
        std::uint64_t left;
    };

    bool is_segment_over(const Frame& last);
    bool begin_next_segment();
    const Segment* take_segment();

    std::shared_ptr<const SegmentPlan> plan_;
    double default_length_ms_;
    MsecRounder rounder_;
    Timeline timeline_;
    View view_;
    float roll_ = 0;

    std::size_t next_step_ = 0;
    std::vector<Lap> laps_;
    std::map<std::size_t, Evaluator> watchers_;  ///< By step.
    std::optional<Evaluator> until_;             ///< The present segment's, unless it is among the watchers.

    const Segment* segment_ = nullptr;
    double length_ms_ = 0;
    std::uint64_t frames_ = 0;
    std::uint64_t played_ = 0;
};

}  // namespace pmsim
