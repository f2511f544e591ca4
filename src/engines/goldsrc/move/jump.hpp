#pragma once

#include "engines/goldsrc/move/gravity.hpp"

namespace pmsim::goldsrc {

/// The speed includes vz, so a jumpbug out of a fast fall always trips the cap.
template <class A>
void cap_speed(Move<A>& move) {
    const float cap = move.rules.jump_cap * move.speed_limit;
    const auto speed = A::length(move.player.velocity);
    if (move.cvars.bhopcap == 0 || cap <= 0 || speed <= cap) return;
    move.player.velocity = capped<A>(move.rules, move.player.velocity, speed, cap);
    move.events.add(Event::bhop_cap);
    move.note("bunnyhop cap");
}

template <class A>
bool is_long_jump(const Move<A>& move) {
    const Player& player = move.player;
    return player.has_long_jump && (player.ducking || player.ducked) && move.is_held(Button::duck) &&
           player.duck_timer > 0 && A::length(player.velocity) > 50;
}

template <class A>
void jump(Move<A>& move) {
    Player& player = move.player;
    player.ground = {};
    move.events.add(Event::jump);
    cap_speed(move);
    if (is_long_jump(move)) {
        player.velocity = narrow(converted<double>(A::wide(move.directions().forward) * 350) * 1.6);
        player.velocity.z = launch_speed(56);
        player.punch.x = -5;
        move.events.add(Event::longjump);
    } else {
        player.velocity.z = jump_speed();
    }
    if (player.stamina > 0) player.velocity.z *= stamina_factor(player.stamina);
    if (move.rules.has_stamina) player.stamina = stamina_after_jump;
    move.note("jump");
    // This stands in for the first half, which the jump has just overwritten.
    apply_second_half_of_gravity(move);
}

}  // namespace pmsim::goldsrc
