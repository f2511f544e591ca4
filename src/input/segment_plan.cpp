#include "input/segment_plan.hpp"

#include <algorithm>
#include <utility>

#include "input/effect_formulas.hpp"
#include "input/segment_player.hpp"

namespace pmsim {
namespace {

/// 0 for a segment whose count of frames depends on the scenario's frame rate.
double frames_at_any_rate(const Segment& segment) {
    if (!segment.seconds) return static_cast<double>(segment.frames);
    return segment.msec ? 1000 * *segment.seconds / *segment.msec : 0;
}

void add_watched(const Segment& segment, std::vector<Expression>& watched) {
    if (segment.until && segment.until->needs_every_row()) watched.push_back(*segment.until);
    if (!segment.first_effects || !segment.first_effects->formulas) return;
    for (const EffectFormulas::Part& part : segment.first_effects->formulas->parts) {
        if (part.expression.needs_every_row()) watched.push_back(part.expression);
    }
}

}  // namespace

SegmentPlan::SegmentPlan(std::vector<SegmentStep> steps) : steps_(std::move(steps)) {
    std::vector<double> laps{1};
    double played = 0;
    std::vector<Expression> watched;
    auto kept = steps_.begin();
    for (SegmentStep& step : steps_) {
        if (const auto* repeat = std::get_if<RepeatStart>(&step))
            laps.push_back(laps.back() * static_cast<double>(repeat->times));
        depth_ = std::max(depth_, laps.size() - 1);
        const double times = laps.back();
        if (std::holds_alternative<RepeatEnd>(step)) laps.pop_back();
        // What is repeated no times is dropped, and so is a repeat with nothing in it.
        if (times == 0) continue;
        if (std::holds_alternative<RepeatEnd>(step) && std::holds_alternative<RepeatStart>(kept[-1])) {
            --kept;
            continue;
        }
        if (const auto* segment = std::get_if<Segment>(&step)) {
            check_run_length(played += times, "segments played");
            counted_frames_ += times * frames_at_any_rate(*segment);
            if (segment->seconds && !segment->msec) timed_ms_ += times * 1000 * *segment->seconds;
            add_watched(*segment, watched);
            has_tactics_ |= segment->tactics != nullptr;
            reads_rows_ |= segment->until || (segment->first_effects && segment->first_effects->formulas);
        }
        if (&*kept != &step) *kept = std::move(step);
        ++kept;
    }
    steps_.erase(kept, steps_.end());
    lookback_ = Lookback(watched);
}

void SegmentPlan::check_length(const Setup& setup) const {
    check_run_length(counted_frames_ + timed_ms_ / setup.timing.length_ms, "frames");
}

std::unique_ptr<Input> SegmentPlan::start(const EngineInfo& engine, const Setup& setup, Controls& controls) const {
    check_length(setup);
    if (has_tactics_ && engine.can.pilot == PilotKind::none)
        throw Error("expected no strafing or automatic actions in " + std::string(engine.name));
    controls.follow(lookback_);
    // It would wake at the first tactics anyway. This way every snapshot of the run has the same size.
    if (has_tactics_) controls.wake_pilot();
    return std::make_unique<SegmentPlayer>(std::static_pointer_cast<const SegmentPlan>(shared_from_this()));
}

std::vector<std::uint32_t> SegmentPlan::lines() const {
    std::vector<std::uint32_t> lines;
    std::uint32_t line = 0;
    std::size_t depth = 0;
    for (const SegmentStep& step : steps_) {
        const auto* repeat = std::get_if<RepeatStart>(&step);
        if (depth == 0) line = 1 + (repeat != nullptr ? repeat->position : std::get<Segment>(step).position);
        if (repeat != nullptr) ++depth;
        if (std::holds_alternative<RepeatEnd>(step)) --depth;
        lines.push_back(line);
    }
    return lines;
}

std::string SegmentPlan::place_of(std::size_t entry) const {
    if (entry == Timeouts::no_entry) return "segment";
    std::string place = "usercmds." + std::to_string(std::get<Segment>(steps_.at(entry)).position);
    for (std::size_t closed = 0; entry-- > 0;) {
        const auto* repeat = std::get_if<RepeatStart>(&steps_[entry]);
        if (std::holds_alternative<RepeatEnd>(steps_[entry])) {
            ++closed;
        } else if (repeat != nullptr && closed > 0) {
            --closed;
        } else if (repeat != nullptr) {
            place.insert(0, "usercmds." + std::to_string(repeat->position) + ".");
        }
    }
    return place;
}

}  // namespace pmsim
