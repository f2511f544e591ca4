#pragma once

#include "engines/causes.hpp"
#include "engines/source/games/tf2/state.hpp"

namespace pmsim::source::tf2 {

inline void set_pace(Move& move) {
    constexpr float key_move = 450;
    move.speed_limit = std::min(move.own_speed_limit, 520.0F);
    if (move.own_speed_limit <= key_move) return;
    // So that a keyboard can reach a higher limit. The allowance is ten steps of a 32-bit float.
    for (float* amount : {&move.forwardmove, &move.sidemove}) {
        if (std::abs(std::abs(*amount) - key_move) <= 10 * 0x1p-15F)
            *amount = std::copysign(move.own_speed_limit, *amount);
    }
}

/// A wish that is too slow to overcome friction gets just the rate that does.
inline float acceleration_for(const Move& move, const Wish& wish) {
    const Cvars& cvars = move.cvars;
    const bool is_creeping = wish.speed > 0 && wish.speed < 100 * cvars.friction / cvars.accelerate;
    if (!is_creeping) return cvars.accelerate;
    return std::max(length(move.player.velocity), cvars.stopspeed) * cvars.friction / wish.speed + 1;
}

/// No speed above the limit survives a tick on the ground, so there is no gain from strafing there.
inline void limit_speed(Move& move, const Vec3& forward, const Vec3& right) {
    Vec3& velocity = move.player.velocity;
    velocity = held_to(velocity, move.speed_limit);
    const float share = move.cvars.*backward_share;
    if (const float ahead = dot(forward, velocity); share < 1 && length(velocity) > 100 && ahead < 0) {
        const Vec3 backward = held_to(forward * ahead, move.speed_limit * share);
        velocity = held_to(backward + right * dot(right, velocity), move.speed_limit);
    }
    note(move, "speed limit");
}

inline void walk(Move& move) {
    const Vec3 forward = level_forward(move);
    const Vec3 right = unit(move.right);
    const Wish wish = wish_along(move, forward, right);
    accelerate_on_ground(move, wish, acceleration_for(move, wish));
    limit_speed(move, forward, right);
    advance_on_ground(move, {});
}

/// The high attempt comes first, and the two are never compared.
inline void step_or_slide(Move& move) {
    Player& player = move.player;
    const Vec3 start = by_parts(player.origin);
    const Vec3 start_velocity = by_parts(player.velocity);
    note_attempt(move.recorder, false);
    const Trace down = slide_a_step_higher(move);
    if ((down.fraction == 1 || is_walkable(down.normal)) && player.origin != start) return;
    player.origin = start;
    player.velocity = start_velocity;
    note_attempt(move.recorder, true);
    slide(move);
    note(move, "slide, low attempt");
}

/// It also does the work of the SDK's staying on the ground.
inline void check_ground(Move& move) {
    if (!may_stand(move)) return;
    Player& player = move.player;
    const bool clings = player.ground && player.water_level < 3;
    const Vec3 below = raised(raised(player.origin, -2), clings ? -move.cvars.stepsize : 0);
    if (const Trace floor = sweep(move, player.origin, below); is_walkable(floor.normal)) {
        if (clings) settle_onto(move, floor);
        stand_on(player, floor);
    } else {
        stand_on_a_quarter_or_fall(move, below);
    }
    if (!player.ground) return;
    state_of(move).air_ducks = 0;
    state_of(move).has_used_air_jump = false;
}

inline void move_out_of_water(Move& move) {
    Player& player = move.player;
    move.game.jump(move);
    clamp_velocity(move);
    if (player.ground) {
        player.velocity.z = 0;
        move.game.brake(move);
        move.game.walk(move);
    } else {
        move_in_air(move);
    }
    move.game.check_ground(move);
    note(move, "position check");
    if (player.water_level < 2) apply_second_half_of_gravity(move);
    if (player.ground) move.game.land(move);
    clamp_velocity(move);
}

}  // namespace pmsim::source::tf2
