#pragma once

#include "engines/goldsrc/move/gravity.hpp"

namespace pmsim::goldsrc {

inline constexpr float stamina_after_jump = 1315.789429F;

/// The speed that reaches `height` under the default gravity, whatever `sv_gravity` is.
inline float launch_speed(double height) { return narrow(std::sqrt(2 * 800 * height)); }

/// The speed includes vz, so a jumpbug out of a fast fall always trips the cap.
template <class A>
void cap_speed(Move<A>& move) {
    const float cap = move.rules.jump_cap * move.speed_limit;
    const auto speed = A::length(move.player.velocity);
    if (move.cvars.bhopcap == 0 || cap <= 0 || speed <= cap) return;
    move.player.velocity *= narrow(cap / speed * move.rules.jump_cap_cut);
    move.events.add(Event::bhop_cap);
    move.note("bunnyhop cap");
}

template <class A>
bool is_long_jump(const Move<A>& move) {
    const Player& player = move.player;
    return player.has_long_jump && (player.ducking || player.ducked) && move.is_held(Button::duck) &&
           player.duck_timer > 0 && A::length(player.velocity) > 50;
}

/// What Counter-Strike's stamina multiplies a speed by: 0.75 just after a jump, rising to 1.
inline float stamina_factor(const Player& player) { return narrow((100 - widen(player.stamina) * 0.001 * 19) * 0.01); }

template <class A>
void jump(Move<A>& move) {
    Player& player = move.player;
    player.ground = {};
    move.events.add(Event::jump);
    cap_speed(move);
    if (is_long_jump(move)) {
        player.velocity = narrow(converted<double>(A::wide(move.forward) * 350) * 1.6);
        player.velocity.z = launch_speed(56);
        player.punch.x = -5;
        move.events.add(Event::longjump);
    } else {
        player.velocity.z = launch_speed(45);
    }
    if (player.stamina > 0) player.velocity.z *= stamina_factor(player);
    if (move.rules.has_stamina) player.stamina = stamina_after_jump;
    move.note("jump");
    // This stands in for the first half, which the jump has just overwritten.
    apply_second_half_of_gravity(move);
}

}  // namespace pmsim::goldsrc
