#include "input/segment_player.hpp"

#include <utility>

namespace pmsim {

SegmentPlayer::SegmentPlayer(std::shared_ptr<const SegmentPlan> plan, const Setup& setup)
    : plan_(std::move(plan)),
      default_length_ms_(setup.timing.length_ms),
      rounder_(setup.timing.rounding),
      view_(setup.player.view) {
    for (const std::size_t step : plan_->watching_steps())
        watchers_.emplace(step, *std::get<Segment>(plan_->steps()[step]).until);
}

std::unique_ptr<Input> SegmentPlayer::clone() const { return std::make_unique<SegmentPlayer>(*this); }

bool SegmentPlayer::next(Engine& /*engine*/, Frame& last, Command& command) {
    if (last.forced_view) view_ = *last.forced_view;
    for (auto& [step, watcher] : watchers_) watcher.observe(last);
    if (is_segment_over(last) && !begin_next_segment()) return false;

    const Segment& segment = *segment_;
    view_.yaw += segment.yaw_step;
    command = {
        .forwardmove = segment.forwardmove,
        .sidemove = segment.sidemove,
        .upmove = segment.upmove,
        .view = view_,
        .roll = roll_,
        .buttons = segment.buttons,
        .msec = segment.msec ? *segment.msec : rounder_.next(length_ms_),
        .length_ms = length_ms_,
        .effects = (played_++ == 0 ? segment.first_effects : segment.later_effects).get(),
    };
    return true;
}

bool SegmentPlayer::is_segment_over(const Frame& last) {
    if (segment_ == nullptr) return true;
    const bool cut_short = segment_->until && (until_ ? *until_ : watchers_.at(next_step_ - 1)).holds(last);
    if (!cut_short && played_ < frames_) return false;
    timeline_.play(static_cast<double>(played_) * length_ms_);
    if (cut_short) timeline_.restart();
    return true;
}

bool SegmentPlayer::begin_next_segment() {
    while ((segment_ = take_segment()) != nullptr) {
        const Segment& segment = *segment_;
        // The view is set even by a segment that turns out to have no frames.
        view_ = {segment.pitch.value_or(view_.pitch), segment.yaw.value_or(view_.yaw)};
        roll_ = segment.roll.value_or(roll_);
        length_ms_ = segment.msec ? *segment.msec : default_length_ms_;
        frames_ = segment.seconds ? timeline_.plan_seconds(*segment.seconds, length_ms_) : segment.frames;
        if (!segment.seconds) timeline_.plan(static_cast<double>(frames_) * length_ms_);
        if (frames_ == 0) continue;
        played_ = 0;
        until_.reset();
        if (segment.until && !segment.until->needs_every_row()) until_.emplace(*segment.until);
        return true;
    }
    return false;
}

const Segment* SegmentPlayer::take_segment() {
    const std::vector<SegmentStep>& steps = plan_->steps();
    while (next_step_ < steps.size()) {
        const SegmentStep& step = steps[next_step_++];
        if (const auto* segment = std::get_if<Segment>(&step)) return segment;
        if (const auto* repeat = std::get_if<RepeatStart>(&step)) {
            laps_.push_back({next_step_, repeat->times});
        } else if (--laps_.back().left > 0) {
            next_step_ = laps_.back().first_step;
        } else {
            laps_.pop_back();
        }
    }
    return nullptr;
}

}  // namespace pmsim
