#pragma once

#include "engines/goldsrc/move/position.hpp"

namespace pmsim::goldsrc {

inline constexpr int duck_timer_start = 1000;
inline constexpr float duck_drop = half_extents(Hull::standing).z - half_extents(Hull::ducked).z;

template <class A>
void slow_moves(Move<A>& move) {
    const Player& player = move.player;
    const bool on_the_way = move.is_held(Button::duck) || player.ducking;
    if (!player.ducked && !(move.rules.slows_from_duck_press && on_the_way)) return;
    move.forwardmove = A::ducked_move(move.rules, move.forwardmove);
    move.sidemove = A::ducked_move(move.rules, move.sidemove);
    move.upmove = A::ducked_move(move.rules, move.upmove);
}

template <class A>
void lift_clear(Move<A>& move) {
    Vec3 lifted = move.player.origin;
    for (int tries = 0; tries < 36; ++tries, lifted.z += 1) {
        if (move.is_blocked(lifted)) continue;
        move.player.origin = lifted;
        return;
    }
}

template <class A>
void finish_ducking(Move<A>& move) {
    Player& player = move.player;
    player.ducked = true;
    player.ducking = false;
    player.eye_height = ducked_eye_height;
    // In the air the origin stays, so the feet come up.
    if (player.ground) {
        player.origin.z -= duck_drop;
        lift_clear(move);
        categorize_position(move);
    }
    move.note("duck");
}

template <class A>
void lower_eyes(Move<A>& move) {
    const auto progress = 2.5F * A::wide(narrow(1 - move.player.duck_timer / 1000.0));
    const auto square = progress * progress;
    const auto eased = 3 * square - 2 * square * progress;
    move.player.eye_height = narrow((ducked_eye_height - duck_drop) * eased + move.rules.eye_height * (1 - eased));
}

/// The lift on the ground is given even if the duck never completed: the ducktap. In the air the feet come down, and
/// may find ground in time for a jump in this same step: the jumpbug.
template <class A>
void try_to_stand(Move<A>& move) {
    Player& player = move.player;
    Vec3 target = by_parts(player.origin);
    if (player.ground) target.z += duck_drop;
    if (move.is_blocked(target) || move.collision.is_blocked(Hull::standing, target)) return;
    if (player.ducking && player.ground) move.events.add(Event::ducktap);
    player.origin = target;
    player.ducked = false;
    player.ducking = false;
    player.eye_height = move.rules.eye_height;
    player.duck_timer = 0;
    categorize_position(move);
    move.note("unduck");
}

template <class A>
void duck(Move<A>& move) {
    Player& player = move.player;
    if (is_dead(player)) {
        if (player.ducked && move.rules.dead_stand_up) try_to_stand(move);
        return;
    }
    slow_moves(move);
    if (!move.is_held(Button::duck)) {
        if (player.ducking || player.ducked) try_to_stand(move);
        return;
    }
    if (move.is_newly_pressed(Button::duck) && !player.ducked) {
        player.ducking = true;
        player.duck_timer = duck_timer_start;
    }
    if (!player.ducking) return;
    if (player.duck_timer <= A::duck_timer_when_down || !player.ground) {
        finish_ducking(move);
    } else {
        lower_eyes(move);
    }
}

}  // namespace pmsim::goldsrc
