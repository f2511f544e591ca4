#include "search/optimize/holds.hpp"

#include <algorithm>
#include <functional>
#include <span>
#include <utility>

#include "pmsim/sim/run.hpp"

#include "input/script/console.hpp"
#include "world/world.hpp"

namespace pmsim::search {
namespace {

bool has_press(const Entry& leg) {
    return std::ranges::any_of(presses, [&](Button press) { return leg.steering.buttons.has(press); });
}

bool only_uses(const Entry& leg) {
    return std::ranges::all_of(presses,
                               [&](Button press) { return leg.steering.buttons.has(press) == (press == Button::use); });
}

bool is_idle_leg(const Entry& leg) {
    return leg.steering == Steering{.pitch = leg.steering.pitch, .yaw = leg.steering.yaw};
}

Hold hold_for(Bearing bearing) {
    switch (bearing) {
        case Bearing::none: return Hold::none;
        case Bearing::load: return Hold::path;
        case Bearing::moves: return Hold::aim;
        default: return Hold::start;
    }
}

Hold hold_for_commands(std::string_view commands) {
    Hold hold = Hold::none;
    const ConsoleEffects effects = read_console(
        commands, [&](const auto&, Bearing bearing, const auto&) { hold = std::max(hold, hold_for(bearing)); });
    if (effects.origin || effects.velocity) return std::max(hold, Hold::path);
    return cvars_set_by(effects).entries().empty() ? hold : std::max(hold, Hold::start);
}

bool begins_with_load(const ScriptHeader& header) {
    bool loads = false;
    read_console(header.load_command.value_or(""),
                 [&](const auto&, Bearing bearing, const auto&) { loads = loads || bearing == Bearing::load; });
    return loads;
}

/// Gives legs their holds in order. Idle frames after a load or a press are a wait for the game.
class HoldMarker {
public:
    explicit HoldMarker(bool are_uses_answered) : are_uses_answered_(are_uses_answered) {}

    void begin_wait() { is_waiting_ = true; }

    void mark(Entry& leg, Hold least) {
        leg.hold = has_press(leg) ? Hold::aim : least;
        if (is_waiting_ && is_idle_leg(leg)) leg.hold = std::max(leg.hold, Hold::path);
        leg.is_anchor = leg.is_anchor || leg.hold != Hold::none;
        const bool is_simulated = are_uses_answered_ && least < Hold::path && only_uses(leg);
        is_waiting_ = leg.is_frozen() && !is_simulated;
    }

private:
    bool are_uses_answered_;
    bool is_waiting_ = false;
};

/// The laps of a repeat cannot be told apart as they are played, so one that has a frozen leg is frozen whole.
void freeze_repeats(Sketch& sketch) {
    for (auto first = sketch.begin(); first != sketch.end(); ++first) {
        if (first->kind != Entry::Kind::repeat || first->is_repeated) continue;
        const std::span repeat(first, std::find_if_not(first + 1, sketch.end(), std::mem_fn(&Entry::is_repeated)) + 1);
        const Hold strictest = std::ranges::max_element(repeat, {}, &Entry::hold)->hold;
        if (strictest < Hold::path) continue;
        for (Entry& entry : repeat) {
            entry.hold = strictest;
            entry.is_anchor = true;
        }
    }
}

}  // namespace

bool map_answers_every_use(const Scenario& scenario) {
    if (!scenario.setup.world->entities) return false;
    bool was_held = false;
    for (Run run(scenario); run.advance();) {
        const bool is_held = run.frame().buttons.has(Button::use);
        if (is_held && !was_held && !run.frame().events.has(Event::use)) return false;
        was_held = is_held;
    }
    return true;
}

void mark_holds(const SegmentPlan& plan, bool are_uses_answered, Sketch& sketch) {
    HoldMarker marker(are_uses_answered);
    for (Entry& entry : sketch) {
        if (entry.is_leg())
            marker.mark(entry, std::get<Segment>(plan.steps()[entry.source]).first_effects ? Hold::start : Hold::none);
    }
    freeze_repeats(sketch);
}

void mark_holds(const Script& script, bool are_uses_answered, Sketch& sketch) {
    HoldMarker marker(are_uses_answered);
    if (begins_with_load(script.header)) marker.begin_wait();
    Hold least = Hold::none;
    for (Entry& entry : sketch) {
        const ScriptLine line = script.lines[entry.source];
        if (std::holds_alternative<SaveLine>(line) || std::holds_alternative<ResetLine>(line)) {
            marker.begin_wait();
            least = Hold::start;
        } else if (const auto* bulk = std::get_if<Bulk>(&line)) {
            entry.is_anchor = !bulk->commands.empty();
            const Hold own = bulk->attack2 || bulk->reload ? Hold::aim : hold_for_commands(bulk->commands);
            marker.mark(entry, std::max(own, std::exchange(least, Hold::none)));
        }
    }
}

}  // namespace pmsim::search
