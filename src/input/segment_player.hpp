#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "input/controls.hpp"
#include "input/list_input.hpp"
#include "input/segment_plan.hpp"

namespace pmsim {

/// Walks through a plan, and hands each of its segments to the run's controls.
class SegmentPlayer final : public ListInput {
public:
    explicit SegmentPlayer(std::shared_ptr<const SegmentPlan> plan);

    [[nodiscard]] std::unique_ptr<Input> clone() const override;
    void transfer(Transfer& state) override;
    bool next(Controls& controls, Engine& engine, Frame& last, Command& command) override;
    [[nodiscard]] std::uint32_t line() const override;
    void leave_off(Controls& controls, Frame& last) override { is_going(controls, last); }

    [[nodiscard]] std::size_t entries_read() const override { return steps_read_; }
    [[nodiscard]] std::uint64_t frames_into_entry() const override { return made_; }
    [[nodiscard]] bool continue_with(const InputPlan& plan, Controls& controls) override;
    void end_entry(Controls& controls) override;

private:
    struct Lap {
        std::size_t first_step = 0;
        std::uint64_t left = 0;
    };

    [[nodiscard]] const Segment& present_segment() const {
        return std::get<Segment>(plan_->steps().at(next_step_ - 1));
    }
    bool is_going(Controls& controls, Frame& last);
    bool begin_next_segment(Controls& controls, const Frame& last);
    const Segment* take_segment();

    std::shared_ptr<const SegmentPlan> plan_;
    std::size_t next_step_ = 0;
    std::size_t steps_read_ = 0;
    std::vector<Lap> laps_;  ///< As long as the plan is deep, so that every snapshot has the same size.
    std::uint32_t open_laps_ = 0;
    const Segment* segment_ = nullptr;  ///< The step before `next_step_`, while it is under way.
    std::uint64_t made_ = 0;
};

}  // namespace pmsim
