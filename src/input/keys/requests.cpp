#include "input/keys/requests.hpp"

#include <utility>

#include "math/arithmetic.hpp"

namespace pmsim::keys {
namespace {

using Mode = Firing::Mode;

constexpr std::size_t flymodes = 3;

/// The mode travels in the command as a segment's key, so that plain segments can replay it.
const Effects* flymode_effects(std::size_t flymode) {
    static const auto all = [] {
        std::array<Effects, flymodes> effects;
        for (std::size_t mode = 0; mode < flymodes; ++mode)
            effects[mode].keys.set("flymode", static_cast<double>(mode));
        return effects;
    }();
    return &all[flymode];
}

}  // namespace

Requests::Requests(const EngineInfo& engine, const Setup& setup, std::optional<OppositeKeys> opposite_keys)
    : engine_(&engine),
      cvars_(read_cvars(engine, setup.cvars)),
      axes_(opposite_keys.value_or(engine.keys.newest_key_wins ? OppositeKeys::last : OppositeKeys::cancel)),
      turning_(engine.keys, setup.player.view),
      flymode_(static_cast<std::size_t>(setup.player.own.number("flymode").value_or(0))) {}

void Requests::handle(Handler handler, const Firing& firing, const BindingFlags& flags, bool on_ground) {
    const bool is_press = firing.mode == Mode::press;
    switch (handler) {
        case Handler::move_forward: move(MoveAxes::forward, true, firing); break;
        case Handler::move_back: move(MoveAxes::forward, false, firing); break;
        case Handler::move_right: move(MoveAxes::right, true, firing); break;
        case Handler::move_left: move(MoveAxes::right, false, firing); break;
        case Handler::stick_x: axes_.set_stick(MoveAxes::right, firing.value); break;
        case Handler::stick_y: axes_.set_stick(MoveAxes::forward, firing.value); break;
        case Handler::yaw: turning_.add_yaw_counts(firing.value); break;
        case Handler::pitch: turning_.add_pitch_counts(firing.value); break;
        case Handler::yaw_stick: turning_.set_yaw_stick(firing.value, cvars_); break;
        case Handler::pitch_stick: turning_.set_pitch_stick(firing.value, cvars_); break;
        case Handler::jump: jump(firing); break;
        case Handler::use: tap(Button::use, firing); break;
        case Handler::attack: tap(Button::attack, firing); break;
        case Handler::crouch: crouch(firing, flags); break;
        case Handler::sprint: held_.set(engine_->keys.sprint, firing.value > 0); break;
        case Handler::prone:
            if (is_press) held_.set(Button::prone, has_stances() && on_ground && !held_.has(Button::prone));
            break;
        case Handler::lean_left: this_frame_.set(Button::leanleft, has_stances()); break;
        case Handler::lean_right: this_frame_.set(Button::leanright, has_stances()); break;
        case Handler::flymode:
            if (is_press) step_flymode();
            break;
        case Handler::none: break;
    }
}

Command Requests::take_command(Engine& engine, double seconds) {
    const double forward = axes_.value(MoveAxes::forward);
    const double right = axes_.value(MoveAxes::right);
    Buttons buttons = std::exchange(this_frame_, {});
    buttons.add(held_);
    // Ladders read these, not the moves.
    buttons.set(Button::forward, forward > MoveAxes::dead_zone);
    buttons.set(Button::back, forward < -MoveAxes::dead_zone);
    buttons.set(Button::moveright, right > MoveAxes::dead_zone);
    buttons.set(Button::moveleft, right < -MoveAxes::dead_zone);
    return {
        .forwardmove = narrow(forward * (forward < 0 ? cvars_.back_speed : cvars_.forward_speed)),
        .sidemove = narrow(right * cvars_.side_speed),
        .view = turning_.turn(engine, seconds, cvars_),
        .buttons = buttons,
        .effects = std::exchange(effects_, nullptr),
    };
}

void Requests::move(MoveAxes::Axis axis, bool positive, const Firing& firing) {
    if (firing.mode != Mode::hold) axes_.set_key(axis, positive, firing.value > 0);
}

void Requests::tap(Button button, const Firing& firing) {
    held_.set(button, firing.value > 0);
    if (firing.mode == Mode::press) this_frame_.add(button);
}

void Requests::jump(const Firing& firing) {
    const bool is_low = held_.has(Button::duck) || held_.has(Button::prone);
    if (has_stances() && is_low && firing.mode == Mode::press) {
        held_.remove(Button::duck);
        held_.remove(Button::prone);
    } else {
        tap(Button::jump, firing);
    }
}

void Requests::crouch(const Firing& firing, const BindingFlags& flags) {
    const bool toggles = firing.mode != Mode::always && (cvars_.crouch_toggle == 1 || !flags.on_release);
    if (!toggles) {
        held_.set(Button::duck, firing.value > 0);
    } else if (firing.mode == Mode::press) {
        held_.set(Button::duck, !held_.has(Button::duck));
    }
}

void Requests::step_flymode() {
    if (find_setting(engine_->segment_keys, "flymode") == nullptr) return;
    flymode_ = (flymode_ + 1) % flymodes;
    effects_ = flymode_effects(flymode_);
}

}  // namespace pmsim::keys
