#include "analysis/optimize/notation.hpp"

#include <algorithm>
#include <utility>

#include "pmsim/core/error.hpp"
#include "pmsim/input/script.hpp"
#include "pmsim/input/segments.hpp"

#include "analysis/optimize/holds.hpp"

namespace pmsim::search {
namespace {

Entry entry_of(const Segment& segment) {
    if (segment.frames == 0) return {.kind = Entry::Kind::idle};
    const Tactics tactics = segment.tactics ? *segment.tactics : Tactics{};
    return {.kind = Entry::Kind::leg,
            .count = segment.seconds || segment.until ? 0 : segment.frames,
            .is_measured = segment.seconds || segment.until,
            .has_until = segment.until.has_value(),
            .controls = {tactics.strafe, tactics.actions, segment.buttons, segment.forwardmove, segment.sidemove,
                         segment.upmove, segment.pitch, segment.yaw, segment.yaw_step}};
}

Route route_of(const SegmentPlan& plan) {
    Route route;
    for (const SegmentStep& step : plan.steps()) {
        Entry entry{.kind = Entry::Kind::repeat_end};
        if (const auto* segment = std::get_if<Segment>(&step)) entry = entry_of(*segment);
        if (const auto* repeat = std::get_if<RepeatStart>(&step))
            entry = {.kind = Entry::Kind::repeat, .count = repeat->times};
        entry.source = route.size();
        route.push_back(entry);
    }
    mark_repeats(route);
    mark_holds(plan, route);
    return route;
}

float upmove_of(const Bulk& bulk) { return (bulk.up ? 1.0F : 0.0F) - (bulk.down ? 1.0F : 0.0F); }

Route route_of(const Script& script) {
    Route route;
    while (route.size() < script.lines.size()) {
        const ScriptLine line = script.lines[route.size()];
        Entry entry{.source = route.size()};
        if (const auto* bulk = std::get_if<Bulk>(&line)) {
            entry.kind = Entry::Kind::leg;
            entry.count = bulk->frames;
            entry.controls = {bulk->strafe,     bulk->actions, bulk->buttons, 0, 0,
                              upmove_of(*bulk), bulk->pitch,   bulk->yaw};
        }
        route.push_back(entry);
    }
    mark_holds(script, route);
    return route;
}

std::shared_ptr<const Tactics> tactics_for(const Controls& controls, const Tactics* source) {
    if (!controls.strafe && controls.actions == AutoActions{}) return nullptr;
    // A segment can state its keys and its view rule only as part of `strafe`.
    Tactics tactics = source != nullptr && controls.strafe ? *source : Tactics{};
    tactics.strafe = controls.strafe;
    tactics.actions = controls.actions;
    return std::make_shared<const Tactics>(tactics);
}

void apply(const Entry& leg, Segment& segment) {
    if (!leg.is_measured) {
        segment.frames = leg.count;
        segment.seconds.reset();
        segment.until.reset();
    }
    const Controls& controls = leg.controls;
    segment.forwardmove = controls.forwardmove;
    segment.sidemove = controls.sidemove;
    segment.upmove = controls.upmove;
    segment.buttons = controls.buttons;
    segment.pitch = controls.pitch;
    segment.yaw = controls.yaw;
    segment.yaw_step = controls.yaw_step;
    segment.tactics = tactics_for(controls, segment.tactics.get());
    if (!leg.is_anchor) segment.first_effects = segment.later_effects;
}

void apply(const Entry& leg, Bulk& bulk) {
    const Controls& controls = leg.controls;
    bulk.frames = static_cast<std::uint32_t>(std::min(leg.count, limits::frames));
    bulk.strafe = controls.strafe;
    bulk.actions = controls.actions;
    bulk.buttons = controls.buttons;
    bulk.pitch = controls.pitch;
    bulk.yaw = controls.yaw;
    if (controls.upmove != upmove_of(bulk)) {
        bulk.up = controls.upmove > 0;
        bulk.down = controls.upmove < 0;
    }
    if (leg.is_anchor) return;
    bulk.commands.clear();
    bulk.attack2 = bulk.reload = false;
}

std::shared_ptr<const InputPlan> rewritten(const SegmentPlan& source, const Route& route) {
    std::vector<SegmentStep> steps;
    steps.reserve(route.size());
    for (const Entry& entry : route) {
        SegmentStep& step = steps.emplace_back(source.steps()[entry.source]);
        if (entry.is_leg()) apply(entry, std::get<Segment>(step));
        if (entry.kind == Entry::Kind::repeat) std::get<RepeatStart>(step).times = entry.count;
    }
    return std::make_shared<const SegmentPlan>(std::move(steps));
}

std::shared_ptr<const InputPlan> rewritten(const Script& source, const ScriptHeader& header, const Route& route) {
    Script script{header};
    for (const Entry& entry : route) {
        ScriptLine line = source.lines[entry.source];
        if (entry.is_leg()) apply(entry, std::get<Bulk>(line));
        script.lines.push_back(line);
    }
    return std::make_shared<const ScriptPlan>(std::move(script));
}

}  // namespace

Notation::Notation(const Scenario& scenario) : source_(scenario.input) {
    const EngineInfo& engine = *scenario.engine;
    if (const auto* segments = dynamic_cast<const SegmentPlan*>(source_.get())) {
        first_route_ = route_of(*segments);
        palette_.has_yaw_step = true;
    } else if (const auto* script = dynamic_cast<const ScriptPlan*>(source_.get())) {
        first_route_ = route_of(script->script());
        header_ = with_cvars_of(scenario.setup, engine, script->script().header);
    } else {
        throw Error("expected usercmds or hltas to optimize; run --emit-usercmds turns key events into usercmds");
    }
    if (std::ranges::none_of(first_route_, &Entry::is_leg)) throw Error("expected at least one frame to optimize");

    palette_.planning = planning_in(engine);
    palette_.full_move = engine.full_move;
    for (const Button button : {Button::jump, Button::duck, Button::run, Button::sprint, Button::prone}) {
        if (engine.buttons.has(button)) palette_.buttons.push_back(button);
    }
    palette_.has_instant_ducktap = std::ranges::any_of(first_route_, [](const Entry& entry) {
        return entry.controls.actions[AutoAction::ducktap].value_or(AutoUse{}).is_variant;
    });
}

std::shared_ptr<const InputPlan> Notation::plan_of(const Route& route) const {
    if (const auto* segments = dynamic_cast<const SegmentPlan*>(source_.get())) return rewritten(*segments, route);
    return rewritten(dynamic_cast<const ScriptPlan&>(*source_).script(), header_, route);
}

}  // namespace pmsim::search
