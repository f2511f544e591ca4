#pragma once

#include "engines/source/games/hl2/state.hpp"

// The jump's boost, and the tuck: every jump ducks the player from its second tick.
namespace pmsim::source::hl2 {

/// Speed above the limit is taken off along the view, not along the velocity. So a player who faces backward gains it,
/// which is accelerated back hopping.
inline void boost(Move& move) {
    Player& player = move.player;
    const float share = state_of(move).is_sprinting || player.ducked ? 0.1F : 0.5F;
    const float limit = move.speed_limit + move.speed_limit * share;
    float gain = std::abs(move.forwardmove * share);
    if (const float speed = gain + length(level(player.velocity)); speed > limit) {
        gain -= speed - limit;
        move.events.add(Event::bhop_cap);
    }
    player.velocity += level_forward(move) * (move.forwardmove < 0 ? -gain : gain);
    move.jump_is_steered = true;
    note(move, "jump boost");
}

inline void jump(Move& move) {
    State& state = state_of(move);
    if (!can_jump(move) || state.rise_timer > 0) return;
    take_off(move);
    boost(move);
    apply_second_half_of_gravity(move);
    state.jump_timer = 510;
    state.is_tucked = true;
}

/// Puts the feet down on what is less than a tuck below them, if there is room to stand there.
inline bool try_to_untuck(Move& move) {
    Player& player = move.player;
    const float tuck = move.game.air_duck_rise;
    const float fraction = sweep(move, player.origin, raised(player.origin, -tuck)).fraction;
    const Vec3 spot = raised(player.origin, -tuck * fraction);
    if (fraction == 1 || move.collision.is_blocked(move.game.tall.box, spot)) return false;
    State& state = state_of(move);
    player.origin = spot;
    player.ducked = player.changing = state.is_tucked = false;
    player.duck_timer = state.jump_timer = 0;
    player.eye_height = move.game.tall.eye_height - (tuck - tuck * fraction);
    move.game.check_ground(move);
    state.rise_timer = narrow(200 * widen(1 - fraction) + 800);
    note(move, "untuck");
    return true;
}

inline void raise_eyes(Move& move) {
    float& timer = state_of(move).rise_timer;
    if (timer == 0) return;
    const double elapsed = widen(std::max(0.0F, full_timer - timer) / 1000);
    if (elapsed > 0.2) {
        timer = 0;
        move.player.eye_height = move.game.tall.eye_height;
    } else {
        blend_eyes(move, narrow(1 - elapsed / 0.2));
    }
}

inline void get_up(Move& move) {
    State& state = state_of(move);
    const bool was_ducked = move.player.ducked;
    const bool eyes_were_rising = state.rise_timer != 0;
    const bool has_untucked = state.is_tucked && try_to_untuck(move);
    if (eyes_were_rising) return;
    time_release(move, was_ducked);
    const std::optional<Vec3> spot = standing_spot(move);
    if (!spot) {
        // Even after an untuck, so a player who puts the feet down on a steep slope is made short again.
        stay_down(move);
    } else if (!has_untucked) {
        rise(move, *spot);
        if (!move.player.changing) state.is_tucked = false;
    }
}

inline void duck(Move& move) {
    Player& player = move.player;
    const State& state = state_of(move);
    raise_eyes(move);
    slow_ducked_moves(move);
    if (state.jump_timer > 0 && !player.ducked) {
        finish_ducking(move, true);
    } else if (is_held(move, Button::duck)) {
        if (state.jump_timer == 0 && state.rise_timer == 0) go_down(move);
    } else if (state.jump_timer > 0) {
        try_to_untuck(move);
    } else if (player.changing || player.ducked) {
        get_up(move);
    } else if (state.rise_timer == 0 && widen(std::abs(player.eye_height - move.game.tall.eye_height)) > 0.1) {
        player.eye_height = move.game.tall.eye_height;
    }
}

}  // namespace pmsim::source::hl2
