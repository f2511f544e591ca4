#include "input/segment_player.hpp"

#include <algorithm>
#include <utility>

#include "core/transfer.hpp"

namespace pmsim {

SegmentPlayer::SegmentPlayer(std::shared_ptr<const SegmentPlan> plan) : plan_(std::move(plan)), laps_(plan_->depth()) {}

std::unique_ptr<Input> SegmentPlayer::clone() const { return std::make_unique<SegmentPlayer>(*this); }

void SegmentPlayer::transfer(Transfer& state) {
    bool is_under_way = segment_ != nullptr;
    state(plan_, next_step_, steps_read_, laps_, open_laps_, made_, is_under_way);
    if (state.is_restoring()) segment_ = is_under_way ? &present_segment() : nullptr;
}

[[gnu::flatten]] bool SegmentPlayer::next(Controls& controls, Engine& engine, Frame& last, Command& command) {
    if (!is_going(controls, last) && !begin_next_segment(controls, last)) return false;
    ++made_;
    controls.make_command(*segment_, engine, command);
    return true;
}

std::uint32_t SegmentPlayer::line() const {
    if (open_laps_ == 0) return present_segment().position + 1;
    return std::get<RepeatStart>(plan_->steps()[laps_.front().first_step - 1]).position + 1;
}

bool SegmentPlayer::continue_with(const InputPlan& plan, Controls& controls) {
    auto other = std::dynamic_pointer_cast<const SegmentPlan>(plan.shared_from_this());
    if (!controls.follows(other->lookback())) return false;
    plan_ = std::move(other);
    laps_.resize(plan_->depth());
    if (segment_ == nullptr) return true;
    segment_ = &present_segment();
    controls.remeasure(*segment_);
    return true;
}

void SegmentPlayer::end_entry(Controls& controls) {
    controls.remeasure({.frames = made_, .msec = segment_->msec, .length_ms = segment_->length_ms});
}

bool SegmentPlayer::is_going(Controls& controls, Frame& last) {
    if (segment_ == nullptr) return false;
    const Controls::Progress progress = controls.progress(*segment_, last);
    if (progress == Controls::Progress::timed_out)
        last.timeouts = {last.timeouts.count + 1, static_cast<std::uint32_t>(next_step_ - 1)};
    return progress == Controls::Progress::going;
}

bool SegmentPlayer::begin_next_segment(Controls& controls, const Frame& last) {
    while ((segment_ = take_segment()) != nullptr) {
        if (!controls.begin(*segment_, last)) continue;
        made_ = 0;
        return true;
    }
    return false;
}

const Segment* SegmentPlayer::take_segment() {
    const std::vector<SegmentStep>& steps = plan_->steps();
    while (next_step_ < steps.size()) {
        const SegmentStep& step = steps[next_step_++];
        steps_read_ = std::max(steps_read_, next_step_);
        if (const auto* segment = std::get_if<Segment>(&step)) return segment;
        if (const auto* repeat = std::get_if<RepeatStart>(&step)) {
            laps_[open_laps_++] = {next_step_, repeat->times};
        } else if (Lap& lap = laps_[open_laps_ - 1]; --lap.left > 0) {
            next_step_ = lap.first_step;
        } else {
            --open_laps_;
        }
    }
    return nullptr;
}

}  // namespace pmsim
