#pragma once

#include "engines/source/games/tf2/state.hpp"

// Jumping, the limits on ducking that go with it, and landing.
namespace pmsim::source::tf2 {

/// The keys set the whole level velocity, whatever it was.
inline void jump_in_air(Move& move) {
    State& state = state_of(move);
    if (!state.is_nimble || state.has_used_air_jump || (move.player.ducked && move.player.changing)) return;
    state.has_used_air_jump = true;
    state.air_ducks = 0;
    move.player.velocity = level_forward(move) * move.forwardmove + unit(move.right) * move.sidemove;
    move.player.velocity.z = Game{}.jump_speed;
    move.events.add(Event::jump);
    move.jump_is_steered = move.jumped_off_nothing = true;
    note(move, "air jump");
}

inline void jump(Move& move) {
    if (!is_pressed(move, Button::jump)) return;
    if (!move.player.ground) {
        jump_in_air(move);
    } else if (!move.player.ducked) {
        cap_hop(move, 1.2F * move.own_speed_limit);
        take_off(move);
        apply_second_half_of_gravity(move);
    }
}

inline bool may_duck(Move& move) {
    const Player& player = move.player;
    if (player.water_level == 3 || (player.water_level > 0 && !player.ground)) return false;
    if (move.cvars.*limits_ducking == 0) return true;
    if (player.ducked && player.changing) return false;
    return player.ground ? time_of(move) >= state_of(move).duck_lock : state_of(move).air_ducks < 2;
}

inline void duck(Move& move) {
    const Player& player = move.player;
    // The next tick remembers the button as up, so one that is still held then counts as a fresh press.
    if (!may_duck(move)) move.buttons.remove(Button::duck);
    if (was_held(move, Button::duck) && !is_held(move, Button::duck) && (player.ducked || player.changing)) {
        state_of(move).duck_lock = time_of(move) + 0.3F;
        if (!player.ground) ++state_of(move).air_ducks;
    }
    source::duck(move);
}

/// The game varies it at random by a fifth. This is the middle.
inline void take_fall_damage(Move& move) {
    const float damage = 5 * (move.player.fall_velocity / 300) * (state_of(move).full_health / 100);
    hurt_by_fall(move, std::trunc(move.player.health - (damage + 0.5F)));
}

inline void land(Move& move) {
    Player& player = move.player;
    const bool is_hard = player.fall_velocity > 580 && player.water_level == 0;
    // With no fall velocity, a landing does not jolt.
    if (state_of(move).is_nimble && !is_hard) player.fall_velocity = std::min(player.fall_velocity, 0.0F);
    source::land(move);
}

}  // namespace pmsim::source::tf2
