#include "search/explore/course.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "input/script/retiming.hpp"
#include "input/segment_plan.hpp"
#include "math/arithmetic.hpp"
#include "world/world.hpp"

namespace pmsim::search {
namespace {

const ScriptPlan* script_of(const Scenario& scenario) { return dynamic_cast<const ScriptPlan*>(scenario.input.get()); }

/// A script from a file goes on at the rate of its last bulk that takes any time.
double frame_seconds_after(const Scenario& scenario) {
    const ScriptPlan* plan = script_of(scenario);
    if (plan == nullptr) return scenario.setup.timing.length_ms / 1000;
    for (std::size_t count = plan->source().path.empty() ? 0 : plan->script().lines.size(); count > 0; --count) {
        const ScriptLine line = plan->script().lines[count - 1];
        if (const auto* bulk = std::get_if<Bulk>(&line); bulk != nullptr && bulk->frametime >= 0.001)
            return bulk->frametime;
    }
    return script_frametime(scenario.setup.timing.length_ms);
}

bool can_have_instant_frames(const Scenario& scenario) {
    const ScriptPlan* plan = script_of(scenario);
    return planning_in(*scenario.engine) == Planning::full &&
           (plan == nullptr || plan->script().header.frametime0ms.has_value());
}

Box64 bounds_of(const Scenario& scenario) {
    const World& world = *scenario.setup.world;
    const Vec3d start = widen(scenario.setup.player.origin);
    Box64 bounds{start, start};
    const auto add = [&](const auto& layer) {
        for (const Volume& volume : layer.items())
            bounds = joined(bounds, shifted(volume.shape.bounds, volume.model ? widen(volume.model->origin) : Vec3d{}));
    };
    add(world.solids);
    add(world.liquids);
    add(world.ladders);
    add(world.triggers);
    if (world.terrain) bounds = joined(bounds, widen(world.terrain->bounds()));
    for (const MapEntity& entity : all_or_none(world.entities)) {
        const Box place = entity.model ? entity.model->bounds : Box{};
        // A door or a lift may go a long way, and a train to any of its corners.
        const Vec3 travel = (place.maxs - place.mins) + Vec3{0, 0, std::abs(entity.height)};
        if (entity.model || entity.classname == "path_corner")
            bounds =
                joined(bounds, widen(grown(shifted(place, entity.origin), is_mover(entity.kind) ? travel : Vec3{})));
    }
    return bounds;
}

}  // namespace

Course::Course(Scenario given, const ExploreOptions& options, std::optional<Expression> wanted)
    : scenario(std::move(given)),
      goal(std::move(wanted)),
      avoid(options.avoid),
      is_human(options.style == Style::human),
      is_script(script_of(scenario) != nullptr),
      frame_seconds(frame_seconds_after(scenario)),
      allows_instant_frames(!is_human && can_have_instant_frames(scenario)),
      bounds(bounds_of(scenario)) {
    scenario.wants_details |= (goal && goal->needs_details()) || (avoid && avoid->needs_details());
}

std::uint32_t Course::frames_in(double seconds) const {
    return static_cast<std::uint32_t>(std::clamp(std::ceil(seconds / frame_seconds - 1e-4), 1.0, 1e6));
}

std::uint64_t Course::own_lines() const {
    if (is_script) return script_of(scenario)->script().lines.size();
    const std::vector<std::uint32_t> lines = dynamic_cast<const SegmentPlan&>(*scenario.input).lines();
    return lines.empty() ? 0 : lines.back();
}

Scenario Course::followed_by(std::span<const Leg> legs) const {
    Scenario longer = scenario;
    if (is_script) {
        Script script = script_of(scenario)->script();
        std::vector<ScriptLine> lines;
        ButtonsLine last_keys;
        for (const Leg& leg : legs) {
            write_lines(leg, frame_seconds, lines);
            for (const ScriptLine& line : lines) {
                const auto* keys = std::get_if<ButtonsLine>(&line);
                if (keys == nullptr || std::exchange(last_keys, *keys) != *keys) script.lines.push_back(line);
            }
        }
        LineNumbers numbers(script.lines.size());
        std::iota(numbers.begin(), numbers.end(), 1);
        longer.input = std::make_shared<const ScriptPlan>(std::move(script), ScriptSource{.line_numbers = numbers});
        return longer;
    }
    std::vector<SegmentStep> steps = dynamic_cast<const SegmentPlan&>(*scenario.input).steps();
    auto position = static_cast<std::uint32_t>(own_lines());
    for (const Leg& leg : legs) {
        Segment segment{.position = position++};
        write_segment(leg, scenario.engine->full_move, std::make_shared<Tactics>(), segment);
        steps.emplace_back(std::move(segment));
    }
    longer.input = std::make_shared<const SegmentPlan>(std::move(steps));
    return longer;
}

}  // namespace pmsim::search
