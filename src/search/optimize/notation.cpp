#include "search/optimize/notation.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "pmsim/core/error.hpp"

#include "core/lexical.hpp"
#include "core/text.hpp"
#include "input/script/script.hpp"
#include "input/segment_plan.hpp"
#include "math/arithmetic.hpp"
#include "search/optimize/holds.hpp"

namespace pmsim::search {
namespace {

Entry entry_of(const Segment& segment, const Timing& timing) {
    if (segment.frames == 0) return {.kind = Entry::Kind::idle};
    const Tactics tactics = segment.tactics ? *segment.tactics : Tactics{};
    return {.kind = Entry::Kind::leg,
            .count = segment.seconds || segment.until ? 0 : segment.frames,
            .is_measured = segment.seconds || segment.until,
            .has_until = segment.until.has_value(),
            .frame_seconds = (segment.msec ? *segment.msec : timing.length_ms) / 1000,
            .steering = {tactics.strafe, tactics.actions, segment.buttons, segment.forwardmove, segment.sidemove,
                         segment.upmove, segment.pitch, segment.yaw, segment.yaw_step}};
}

Sketch sketch_of(const SegmentPlan& plan, const Timing& timing) {
    Sketch sketch;
    for (const SegmentStep& step : plan.steps()) {
        Entry entry{.kind = Entry::Kind::repeat_end};
        if (const auto* segment = std::get_if<Segment>(&step)) entry = entry_of(*segment, timing);
        if (const auto* repeat = std::get_if<RepeatStart>(&step))
            entry = {.kind = Entry::Kind::repeat, .count = repeat->times};
        entry.source = sketch.size();
        sketch.push_back(entry);
    }
    mark_repeats(sketch);
    return sketch;
}

float upmove_of(const Bulk& bulk) { return (bulk.up ? 1.0F : 0.0F) - (bulk.down ? 1.0F : 0.0F); }

Sketch sketch_of(const Script& script) {
    Sketch sketch;
    while (sketch.size() < script.lines.size()) {
        const ScriptLine line = script.lines[sketch.size()];
        Entry entry{.source = sketch.size()};
        if (const auto* bulk = std::get_if<Bulk>(&line)) {
            entry.kind = Entry::Kind::leg;
            entry.count = bulk->frames;
            entry.frame_seconds = bulk->frametime;
            entry.steering = {bulk->strafe,     bulk->actions, bulk->buttons, 0, 0,
                              upmove_of(*bulk), bulk->pitch,   bulk->yaw};
        }
        sketch.push_back(entry);
    }
    return sketch;
}

/// A plan's tactics share one allocation, which must have room for them all.
using TacticsStore = std::shared_ptr<std::vector<Tactics>>;

std::shared_ptr<const Tactics> tactics_for(const Steering& steering, const Tactics* source, const TacticsStore& store) {
    if (!steering.strafe && steering.actions == AutoActions{}) return nullptr;
    // A segment can state its keys and its view rule only as part of `strafe`.
    Tactics& tactics = source != nullptr && steering.strafe ? store->emplace_back(*source) : store->emplace_back();
    tactics.strafe = steering.strafe;
    tactics.actions = steering.actions;
    return {store, &tactics};
}

void apply(const Entry& leg, Segment& segment, const TacticsStore& store) {
    if (!leg.is_measured) {
        segment.frames = leg.count;
        segment.seconds.reset();
        segment.until.reset();
    }
    const Steering& steering = leg.steering;
    segment.forwardmove = steering.forwardmove;
    segment.sidemove = steering.sidemove;
    segment.upmove = steering.upmove;
    segment.buttons = steering.buttons;
    segment.pitch = steering.pitch;
    segment.yaw = steering.yaw;
    segment.yaw_step = steering.yaw_step;
    segment.tactics = tactics_for(steering, segment.tactics.get(), store);
    if (!leg.is_anchor) segment.first_effects = segment.later_effects;
}

void apply(const Entry& leg, Bulk& bulk) {
    const Steering& steering = leg.steering;
    bulk.frames = static_cast<std::uint32_t>(std::min(leg.count, limits::frames));
    bulk.strafe = steering.strafe;
    bulk.actions = steering.actions;
    bulk.buttons = steering.buttons;
    bulk.pitch = steering.pitch;
    bulk.yaw = steering.yaw;
    if (steering.yaw_step != 0) {
        bulk.strafe = {.type = Strafe::Type::const_yaw_speed,
                       .dir = steering.yaw_step > 0 ? Strafe::Dir::left : Strafe::Dir::right,
                       .yaw_speed = narrow(std::round(std::abs(steering.yaw_step) / bulk.frametime * 10) / 10)};
        bulk.yaw.reset();
        for (const Button key : direction_keys) bulk.buttons.remove(key);
    }
    if (steering.upmove != upmove_of(bulk)) {
        bulk.up = steering.upmove > 0;
        bulk.down = steering.upmove < 0;
    }
    if (leg.is_anchor) return;
    bulk.commands.clear();
    bulk.attack2 = bulk.reload = false;
}

std::shared_ptr<const InputPlan> rewritten(const SegmentPlan& source, const Sketch& sketch) {
    std::vector<SegmentStep> steps;
    steps.reserve(sketch.size());
    const auto store = std::make_shared<std::vector<Tactics>>();
    store->reserve(sketch.size());
    for (const Entry& entry : sketch) {
        SegmentStep& step = steps.emplace_back(source.steps()[entry.source]);
        if (entry.is_leg()) apply(entry, std::get<Segment>(step), store);
        if (entry.kind == Entry::Kind::repeat) std::get<RepeatStart>(step).times = entry.count;
    }
    return std::make_shared<const SegmentPlan>(std::move(steps));
}

std::shared_ptr<const InputPlan> rewritten(const ScriptPlan& source, const ScriptHeader& header, const Sketch& sketch) {
    Script script{header};
    LineNumbers line_numbers;
    for (const Entry& entry : sketch) {
        ScriptLine line = source.script().lines[entry.source];
        line_numbers.push_back(source.line_number(entry.source));
        if (entry.is_leg()) apply(entry, std::get<Bulk>(line));
        script.lines.push_back(line);
    }
    return std::make_shared<const ScriptPlan>(std::move(script), ScriptSource{.line_numbers = std::move(line_numbers)});
}

}  // namespace

Notation::Notation(const Scenario& scenario, const SearchOptions& options) : source_(scenario.input) {
    const EngineInfo& engine = *scenario.engine;
    if (const auto* segments = dynamic_cast<const SegmentPlan*>(source_.get())) {
        first_sketch_ = sketch_of(*segments, scenario.setup.timing);
        mark_holds(*segments, map_answers_every_use(scenario), first_sketch_);
        palette_.has_yaw_step = true;
    } else if (const auto* script = dynamic_cast<const ScriptPlan*>(source_.get())) {
        first_sketch_ = sketch_of(script->script());
        mark_holds(script->script(), map_answers_every_use(scenario), first_sketch_);
        header_ = script->script().header;
        if (!options.lines) header_ = with_cvars_of(scenario.setup, engine, header_);
    } else {
        throw Error("expected usercmds or hltas to optimize; run --emit-usercmds turns key events into usercmds");
    }
    if (std::ranges::none_of(first_sketch_, &Entry::is_leg)) throw Error("expected at least one frame to optimize");

    if (scenario.stop && scenario.stop->needs_details() && mentions(lower_case(scenario.stop->text()), "line"))
        throw Error("stop: expected no line in it, since the search adds lines and takes them away");
    if (options.lines) keep_all_but(*options.lines);
    palette_.is_human = options.style == Style::human;
    palette_.planning = planning_in(engine);
    palette_.full_move = engine.full_move;
    for (const Button button :
         {Button::jump, Button::duck, Button::run, Button::sprint, Button::prone, Button::speed, Button::walk}) {
        if (engine.buttons.has(button)) palette_.buttons.push_back(button);
    }
    palette_.has_instant_ducktap = !palette_.is_human && std::ranges::any_of(first_sketch_, [](const Entry& entry) {
        return entry.steering.actions[AutoAction::ducktap].value_or(AutoUse{}).is_variant;
    });
}

void Notation::keep_all_but(const LineRange& lines) {
    const auto* script = dynamic_cast<const ScriptPlan*>(source_.get());
    const std::vector<std::uint32_t> segments =
        script == nullptr ? dynamic_cast<const SegmentPlan&>(*source_).lines() : std::vector<std::uint32_t>();
    std::vector<std::uint32_t> of_legs;
    for (Entry& entry : first_sketch_) {
        const std::uint32_t line = script != nullptr ? script->line_number(entry.source) : segments[entry.source];
        entry.is_kept = entry.kind != Entry::Kind::text && !lines.holds(line);
        if (entry.is_leg()) of_legs.push_back(line);
    }
    if (std::ranges::any_of(of_legs, [&](std::uint32_t line) { return lines.holds(line); })) return;
    throw Error("--lines: expected a range that holds a " +
                std::string(script != nullptr ? "frame bulk; the first is line " : "segment; the first is number ") +
                std::to_string(of_legs.front()) + " and the last " + std::to_string(of_legs.back()));
}

std::shared_ptr<const InputPlan> Notation::plan_of(const Sketch& sketch) const {
    if (const auto* segments = dynamic_cast<const SegmentPlan*>(source_.get())) return rewritten(*segments, sketch);
    return rewritten(dynamic_cast<const ScriptPlan&>(*source_), header_, sketch);
}

}  // namespace pmsim::search
