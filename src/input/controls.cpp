#include "input/controls.hpp"

#include <array>
#include <string>
#include <utility>

#include "pmsim/core/error.hpp"

#include "core/transfer.hpp"
#include "input/effect_formulas.hpp"
#include "math/arithmetic.hpp"

namespace pmsim {
namespace {

/// A signed number becomes a double in one instruction.
double duration_of(std::uint64_t frames, double length_ms) {
    return static_cast<double>(static_cast<std::int64_t>(frames)) * length_ms;
}

}  // namespace

bool must_act(const Segment& segment) {
    return segment.buttons.any() || segment.first_effects ||
           (segment.tactics && segment.tactics->actions != AutoActions{});
}

Controls::Controls(const EngineInfo& engine, const Setup& setup)
    : engine_(&engine),
      default_length_ms_(setup.timing.length_ms),
      rounder_(setup.timing.rounding),
      view_(setup.player.view) {}

void Controls::transfer(Transfer& state) {
    state(default_length_ms_, rounder_, timeline_, view_, roll_, last_sent_, stint_, lookback_, is_piloted_);
    if (state.is_restoring()) until_.reset();
    if (!is_piloted_) return;
    if (!pilot_) make_pilot();
    state(**pilot_);
}

void Controls::note_effects(const Effects& effects) {
    if (effects.velocity) last_sent_.velocity = *effects.velocity;
    if (effects.boost) last_sent_.velocity += *effects.boost;
}

[[gnu::noinline]] void Controls::make_pilot() {
    pilot_.emplace(planner::make_pilot(*engine_, last_sent_));
    is_piloted_ = true;
}

void Controls::check(const Segment& segment) const {
    const auto refuse = [](const std::string& wanted) { throw Error("segment: expected " + wanted); };
    if (segment.tactics && engine_->can.pilot == PilotKind::none)
        refuse("no strafing or automatic actions in " + std::string(engine_->name));
    if (segment.msec && !engine_->has(Feature::timed_commands)) refuse("no msec in " + std::string(engine_->name));
    if (!is_within(segment.msec.value_or(1), Range::from(segment.seconds ? 1 : 0, 255)))
        refuse("msec from 0 to 255, and not 0 with seconds");
    if (segment.length_ms && (!segment.msec || segment.seconds || !is_within(*segment.length_ms, Range::from(0, 1000))))
        refuse("length_ms from 0 to 1000, and only with msec and frames");
    if (!is_within(segment.seconds.value_or(0), Range::from(0))) refuse("seconds " + describe(Range::from(0)));
    for (const float number : {segment.forwardmove, segment.sidemove, segment.upmove, segment.pitch.value_or(0),
                               segment.yaw.value_or(0), segment.roll.value_or(0), segment.yaw_step}) {
        if (!is_within(number, Range{})) refuse("moves and angles " + describe(Range{}));
    }
    if (segment.until && segment.until->needs_every_row() && !follows(Lookback(std::array{*segment.until})))
        refuse("an until about the last row alone, since the run has not kept its earlier ones");
    check_run_length(
        segment.seconds ? 1000 * *segment.seconds / frame_length(segment) : static_cast<double>(segment.frames),
        "frames");
}

bool Controls::begin(const Segment& segment, const Frame& last) {
    if (stint_.is_open) close(true);
    view_ = {segment.pitch.value_or(view_.pitch), segment.yaw.value_or(view_.yaw)};
    roll_ = segment.roll.value_or(roll_);
    stint_.timeline_before.copy_from(timeline_);
    measure(segment);
    if (stint_.frames == 0) return false;
    stint_.played = 0;
    stint_.is_open = stint_.is_fresh = true;
    if (segment.first_effects && segment.first_effects->formulas) [[unlikely]]
        worked_out_ = std::make_shared<const Effects>(worked_out(*segment.first_effects, lookback_, last));
    if (segment.tactics || is_piloted_) wake_pilot().begin(segment);
    return true;
}

void Controls::remeasure(const Segment& segment) {
    timeline_ = stint_.timeline_before;
    measure(segment);
}

void Controls::measure(const Segment& segment) {
    until_.reset();
    stint_.length_ms = frame_length(segment);
    stint_.frames = segment.seconds ? timeline_.plan_seconds(*segment.seconds, stint_.length_ms) : segment.frames;
    if (!segment.seconds) timeline_.plan(duration_of(stint_.frames, stint_.length_ms));
    if (stint_.frames == 0 && segment.seconds > 0 && must_act(segment)) stint_.frames = 1;
}

Controls::Progress Controls::progress(const Segment& segment, const Frame& last) {
    const bool is_cut_short = segment.until && is_met(*segment.until, last);
    if (!is_cut_short && stint_.played < stint_.frames) return Progress::going;
    close(is_cut_short);
    return segment.until && !is_cut_short ? Progress::timed_out : Progress::ended;
}

[[gnu::noinline]] bool Controls::is_met(const Expression& until, const Frame& last) {
    if (!until_) until_ = lookback_.caught_up(until);
    return until_->holds(last);
}

void Controls::close(bool is_cut_short) {
    timeline_.play(duration_of(stint_.played, stint_.length_ms));
    if (is_cut_short) timeline_.restart();
    stint_.is_open = false;
}

void Controls::make_command(const Segment& segment, Engine& engine, Command& command) {
    view_.yaw += segment.yaw_step;
    // Set one by one, since a whole new command would be built aside and then copied.
    command.forwardmove = segment.forwardmove;
    command.sidemove = segment.sidemove;
    command.upmove = segment.upmove;
    command.view = {view_.pitch, view_.yaw};
    command.roll = roll_;
    command.buttons = segment.buttons;
    command.events = {};
    command.effects = std::exchange(stint_.is_fresh, false) ? first_effects(segment) : segment.later_effects.get();
    command.yaw_step = segment.yaw_step;
    if (is_piloted_) {
        steer(segment, engine, command);
    } else {
        time_frame(segment, command);
    }
}

const Effects* Controls::first_effects(const Segment& segment) const {
    return (segment.first_effects && segment.first_effects->formulas ? worked_out_ : segment.first_effects).get();
}

void Controls::time_frame(const Segment& segment, Command& command) {
    command.msec = segment.msec ? *segment.msec : rounder_.next(stint_.length_ms);
    command.length_ms = stint_.length_ms;
    ++stint_.played;
}

[[gnu::noinline]] void Controls::steer(const Segment& segment, Engine& engine, Command& command) {
    planner::Pilot& pilot = **pilot_;
    // A player who cannot stand up would ask for 0 ms frames for ever, and those never add up to any seconds.
    constexpr int most_in_a_row = 8;
    if (!pilot.wants_instant_frame() || (segment.seconds && ++stint_.instant_frames_in_a_row > most_in_a_row)) {
        stint_.instant_frames_in_a_row = 0;
        time_frame(segment, command);
    } else {
        command.msec = 0;
        command.length_ms = 0;
        if (!segment.seconds) ++stint_.played;
    }
    if (command.effects == nullptr) {
        pilot.steer(segment, last_sent_, engine, command, view_);
        return;
    }
    // The plan must allow for a boost or a new cvar, which the engine gets only with the command.
    const std::unique_ptr<Engine> preview = engine.clone();
    preview->apply(*command.effects);
    pilot.steer(segment, last_sent_, *preview, command, view_);
}

}  // namespace pmsim
