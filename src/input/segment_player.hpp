#pragma once

#include "pmsim/core/cloned.hpp"

#include "input/frame_clock.hpp"
#include "input/list_input.hpp"
#include "input/planner/pilot.hpp"
#include "input/segments.hpp"

namespace pmsim {

class SegmentPlayer final : public ListInput {
public:
    SegmentPlayer(std::shared_ptr<const SegmentPlan> plan, const EngineInfo& engine, const Setup& setup);

    [[nodiscard]] std::unique_ptr<Input> clone() const override;
    bool next(Engine& engine, Frame& last, Command& command) override;

    [[nodiscard]] std::size_t entries_read() const override { return steps_read_; }
    [[nodiscard]] std::uint64_t frames_into_entry() const override { return made_; }
    [[nodiscard]] bool is_between_entries(const Frame& last) const override;
    [[nodiscard]] bool continue_with(const InputPlan& plan) override;

private:
    struct Lap {
        std::size_t first_step;
        std::uint64_t left;
    };

    bool is_segment_over(Frame& last);
    bool begin_next_segment();
    void watch_segment();
    void measure_segment();
    const Segment* take_segment();
    void time_frame(Command& command);
    void steer(Engine& engine, planner::Pilot& pilot, Command& command);

    std::shared_ptr<const SegmentPlan> plan_;
    double default_length_ms_;
    MsecRounder rounder_;
    Timeline timeline_;
    Timeline timeline_before_;  ///< As the present segment began.
    View view_;
    float roll_ = 0;
    std::optional<Cloned<planner::Pilot>> pilot_;

    std::size_t next_step_ = 0;
    std::size_t steps_read_ = 0;
    std::vector<Lap> laps_;
    Lookback lookback_;
    std::optional<Evaluator> until_;  ///< The present segment's.

    const Segment* segment_ = nullptr;
    double length_ms_ = 0;
    std::uint64_t frames_ = 0;
    std::uint64_t played_ = 0;  ///< Those that count toward `frames_`.
    std::uint64_t made_ = 0;    ///< With the 0 ms frames of a `seconds` segment.
    int instant_frames_in_a_row_ = 0;
};

}  // namespace pmsim
