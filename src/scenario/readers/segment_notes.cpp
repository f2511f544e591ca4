#include <algorithm>
#include <array>
#include <bit>

#include "input/controls.hpp"
#include "input/segment_plan.hpp"
#include "scenario/readers/readers.hpp"

// What `fit_together` needs to know of a list of segments, worked out once for all the runs that share it.
namespace pmsim {
namespace {

bool is_idle(const SegmentStep& step) {
    const auto* segment = std::get_if<Segment>(&step);
    return segment == nullptr ||
           (!segment->buttons.any() && !segment->tactics && segment->forwardmove == 0 && segment->sidemove == 0);
}

ReplacedStart start_set_by(const Segment& first) {
    const Effects* effects = first.first_effects.get();
    return {first.pitch.has_value(), first.yaw.has_value(), effects != nullptr && effects->origin,
            effects != nullptr && effects->velocity};
}

/// Lists the scenario's settings that the segments override.
void note_overrides(const SegmentPlan& plan, InputPart& part) {
    std::size_t segments = 0;
    std::size_t timed_segments = 0;
    for (std::size_t entry = 0; entry < plan.steps().size(); ++entry) {
        const auto* segment = std::get_if<Segment>(&plan.steps()[entry]);
        if (segment == nullptr) continue;
        if (segment->msec) ++timed_segments;
        if (++segments == 1) note_replaced_start(start_set_by(*segment), plan.place_of(entry), part);
        if (!segment->first_effects) continue;
        for (const auto& [name, value] : segment->first_effects->cvars.entries()) {
            if (std::ranges::count(part.cvar_changes, name, &CvarChange::name) == 0)
                part.cvar_changes.push_back(
                    {.name = name, .value = value.x, .place = plan.place_of(entry), .is_at_once = segments == 1});
        }
    }
    if (segments == 0 || timed_segments < segments) return;
    for (const std::string_view key : {"fps_max", "frametime", "tickrate", "msec_rounding"})
        part.replaced_keys.emplace_back(key, "each segment's msec");
}

/// Looks at each segment between the two that are played round it.
class ReleaseSearch {
public:
    explicit ReleaseSearch(const SegmentPlan& plan) : steps_(plan.steps()) {
        std::vector<std::size_t> starts;
        for (std::size_t entry = 0; entry < steps_.size(); ++entry) {
            if (std::holds_alternative<RepeatStart>(steps_[entry])) starts.push_back(entry);
            if (std::holds_alternative<RepeatEnd>(steps_[entry])) {
                if (std::get<RepeatStart>(steps_[starts.back()]).times > 1) begin_another_lap(starts.back(), entry);
                starts.pop_back();
            }
            add(entry);
        }
        if (shortest_) shortest_->place = plan.place_of(shortest_entry_);
    }

    [[nodiscard]] const std::optional<BriefRelease>& shortest() const { return shortest_; }

private:
    void begin_another_lap(std::size_t start, std::size_t end) {
        const auto at_end = last_two_;
        for (int added = 0; added < 2 && start < end; ++start) added += add(start) ? 1 : 0;
        last_two_ = at_end;
    }

    /// False unless the entry is a segment.
    bool add(std::size_t entry) {
        const auto* next = std::get_if<Segment>(&steps_[entry]);
        if (next == nullptr) return false;
        if (const auto& [before, middle] = last_two_; before && middle) judge(at(*before), *middle, *next);
        last_two_ = {last_two_[1], entry};
        return true;
    }

    void judge(const Segment& before, std::size_t entry, const Segment& after) {
        const Segment& segment = at(entry);
        const double seconds = segment.seconds.value_or(0);
        if (seconds == 0 || segment.msec || must_act(segment) || (shortest_ && shortest_->seconds <= seconds)) return;
        const std::uint32_t held_on = before.buttons.bits() & after.buttons.bits();
        if (held_on == 0) return;
        shortest_ = BriefRelease{seconds, button_names.at(std::countr_zero(held_on))};
        shortest_entry_ = entry;
    }

    [[nodiscard]] const Segment& at(std::size_t entry) const { return std::get<Segment>(steps_[entry]); }

    const std::vector<SegmentStep>& steps_;
    std::array<std::optional<std::size_t>, 2> last_two_;
    std::optional<BriefRelease> shortest_;
    std::size_t shortest_entry_ = 0;
};

}  // namespace

InputPart input_part_of(const std::shared_ptr<const SegmentPlan>& plan) {
    InputPart part{.plan = plan, .is_idle = std::ranges::all_of(plan->steps(), is_idle)};
    note_overrides(*plan, part);
    part.shortest_release = ReleaseSearch(*plan).shortest();
    return part;
}

}  // namespace pmsim
