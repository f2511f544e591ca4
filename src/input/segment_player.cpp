#include "input/segment_player.hpp"

#include <algorithm>
#include <utility>

namespace pmsim {

SegmentPlayer::SegmentPlayer(std::shared_ptr<const SegmentPlan> plan, const EngineInfo& engine, const Setup& setup)
    : plan_(std::move(plan)),
      default_length_ms_(setup.timing.length_ms),
      rounder_(setup.timing.rounding),
      view_(setup.player.view),
      lookback_(plan_->lookback()) {
    if (plan_->has_tactics() && planning_in(engine) != Planning::none) pilot_.emplace(planner::make_pilot(engine));
}

std::unique_ptr<Input> SegmentPlayer::clone() const { return std::make_unique<SegmentPlayer>(*this); }

bool SegmentPlayer::next(Engine& engine, Frame& last, Command& command) {
    if (last.forced_view) view_ = *last.forced_view;
    lookback_.observe(last);
    if (until_) until_->observe(last);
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
        .effects = (made_++ == 0 ? segment.first_effects : segment.later_effects).get(),
    };
    if (pilot_) {
        steer(engine, **pilot_, command);
    } else {
        time_frame(command);
    }
    return true;
}

bool SegmentPlayer::is_between_entries(const Frame& last) const {
    if (segment_ == nullptr || played_ >= frames_) return true;
    if (!until_) return false;
    Evaluator until = *until_;
    until.observe(last);
    return until.holds(last);
}

bool SegmentPlayer::continue_with(const InputPlan& plan) {
    auto other = std::dynamic_pointer_cast<const SegmentPlan>(plan.shared_from_this());
    if ((other->has_tactics() && !pilot_) || !lookback_.covers(other->lookback())) return false;
    plan_ = std::move(other);
    if (segment_ == nullptr) return true;
    segment_ = &std::get<Segment>(plan_->steps().at(next_step_ - 1));
    timeline_ = timeline_before_;
    watch_segment();
    measure_segment();
    return true;
}

void SegmentPlayer::time_frame(Command& command) {
    command.msec = segment_->msec ? *segment_->msec : rounder_.next(length_ms_);
    command.length_ms = length_ms_;
    ++played_;
}

void SegmentPlayer::steer(Engine& engine, planner::Pilot& pilot, Command& command) {
    // A player who cannot stand up would ask for 0 ms frames for ever, and those never add up to any seconds.
    constexpr int most_in_a_row = 8;
    if (!pilot.wants_instant_frame() || (segment_->seconds && ++instant_frames_in_a_row_ > most_in_a_row)) {
        instant_frames_in_a_row_ = 0;
        time_frame(command);
    } else if (!segment_->seconds) {
        ++played_;
    }
    if (command.effects == nullptr) {
        pilot.steer(engine, command, view_);
        return;
    }
    // The plan must allow for a boost or a new cvar, which the engine gets only with the command.
    const std::unique_ptr<Engine> preview = engine.clone();
    preview->apply(*command.effects);
    pilot.steer(*preview, command, view_);
}

bool SegmentPlayer::is_segment_over(Frame& last) {
    if (segment_ == nullptr) return true;
    const bool cut_short = until_ && until_->holds(last);
    if (!cut_short && played_ < frames_) return false;
    timeline_.play(static_cast<double>(played_) * length_ms_);
    if (cut_short) timeline_.restart();
    if (until_ && !cut_short) last.timeouts = {last.timeouts.count + 1, static_cast<std::uint32_t>(next_step_ - 1)};
    return true;
}

bool SegmentPlayer::begin_next_segment() {
    while ((segment_ = take_segment()) != nullptr) {
        const Segment& segment = *segment_;
        // The view is set even by a segment that turns out to have no frames.
        view_ = {segment.pitch.value_or(view_.pitch), segment.yaw.value_or(view_.yaw)};
        roll_ = segment.roll.value_or(roll_);
        timeline_before_ = timeline_;
        measure_segment();
        if (frames_ == 0) continue;
        played_ = 0;
        made_ = 0;
        if (pilot_) (*pilot_)->begin(segment);
        watch_segment();
        return true;
    }
    return false;
}

void SegmentPlayer::watch_segment() {
    until_.reset();
    if (segment_->until) until_ = lookback_.caught_up(*segment_->until);
}

void SegmentPlayer::measure_segment() {
    const Segment& segment = *segment_;
    length_ms_ = segment.msec ? *segment.msec : default_length_ms_;
    frames_ = segment.seconds ? timeline_.plan_seconds(*segment.seconds, length_ms_) : segment.frames;
    if (!segment.seconds) timeline_.plan(static_cast<double>(frames_) * length_ms_);
    if (frames_ == 0 && segment.seconds > 0 && must_act(segment)) frames_ = 1;
}

const Segment* SegmentPlayer::take_segment() {
    const std::vector<SegmentStep>& steps = plan_->steps();
    while (next_step_ < steps.size()) {
        const SegmentStep& step = steps[next_step_++];
        steps_read_ = std::max(steps_read_, next_step_);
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
