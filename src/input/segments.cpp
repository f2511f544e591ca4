#include "pmsim/input/segments.hpp"

#include <utility>

#include "input/segment_player.hpp"

namespace pmsim {

SegmentPlan::SegmentPlan(std::vector<SegmentStep> steps) {
    std::vector<double> laps{1};
    double played = 0;
    for (SegmentStep& step : steps) {
        if (const auto* repeat = std::get_if<RepeatStart>(&step))
            laps.push_back(laps.back() * static_cast<double>(repeat->times));
        const double times = laps.back();
        if (std::holds_alternative<RepeatEnd>(step)) laps.pop_back();
        // What is repeated no times is dropped, and so is a repeat with nothing in it.
        if (times == 0) continue;
        if (std::holds_alternative<RepeatEnd>(step) && std::holds_alternative<RepeatStart>(steps_.back())) {
            steps_.pop_back();
            continue;
        }
        if (const auto* segment = std::get_if<Segment>(&step)) {
            check_run_length(played += times, "segments played");
            if (!segment->seconds) counted_frames_ += times * static_cast<double>(segment->frames);
            if (segment->seconds && segment->msec) counted_frames_ += times * 1000 * *segment->seconds / *segment->msec;
            if (segment->seconds && !segment->msec) timed_ms_ += times * 1000 * *segment->seconds;
            if (segment->until && segment->until->needs_every_row()) watching_steps_.push_back(steps_.size());
            has_tactics_ |= segment->tactics.has_value();
        }
        steps_.push_back(std::move(step));
    }
}

std::unique_ptr<Input> SegmentPlan::start(const EngineInfo& engine, const Setup& setup) const {
    check_run_length(counted_frames_ + timed_ms_ / setup.timing.length_ms, "frames");
    return std::make_unique<SegmentPlayer>(std::static_pointer_cast<const SegmentPlan>(shared_from_this()), engine,
                                           setup);
}

}  // namespace pmsim
