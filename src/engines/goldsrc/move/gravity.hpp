#pragma once

#include "engines/goldsrc/move/move.hpp"

namespace pmsim::goldsrc {

/// Touching a ladder sets aside the player's own gravity for that step, even when jumping off it.
template <class A>
float acting_gravity_factor(const Move<A>& move) {
    return move.ladder ? 1 : gravity_factor(move.player);
}

template <class A>
void clamp_velocity(Move<A>& move) {
    clamp_parts(move.player.velocity, move.cvars.maxvelocity);
}

/// It thus acts as an acceleration.
template <class A>
void spend_vertical_base_velocity(Move<A>& move) {
    Player& player = move.player;
    player.velocity.z = narrow(player.velocity.z + A::wide(player.base_velocity.z) * move.seconds);
    player.base_velocity.z = 0;
}

template <class A>
void apply_first_half_of_gravity(Move<A>& move) {
    float& vz = move.player.velocity.z;
    vz = A::first_half_of_gravity(move.rules, vz, acting_gravity_factor(move), move.cvars.gravity, move.seconds);
    spend_vertical_base_velocity(move);
    clamp_velocity(move);
    move.note("gravity, first half");
}

template <class A>
void apply_second_half_of_gravity(Move<A>& move) {
    float& vz = move.player.velocity.z;
    vz = A::second_half_of_gravity(move.rules, vz, acting_gravity_factor(move), move.cvars.gravity, move.seconds);
    clamp_velocity(move);
    move.note("gravity, second half");
}

}  // namespace pmsim::goldsrc
