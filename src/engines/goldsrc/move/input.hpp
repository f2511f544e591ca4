#pragma once

#include "engines/goldsrc/move/move.hpp"

namespace pmsim::goldsrc {

inline float speed_limit_of(const Player& player, const Cvars& cvars) {
    return player.maxspeed != 0 ? std::min(player.maxspeed, cvars.maxspeed) : cvars.maxspeed;
}

template <class A>
void limit_moves(Move<A>& move) {
    const Player& player = move.player;
    move.speed_limit = speed_limit_of(player, move.cvars);
    if (move.rules.use == UseRule::lowers_speed_limit && move.is_held(Button::use) && player.ground) {
        move.speed_limit *= 1.0F / 3;
    }
    Vec3 moves = limited_moves<A>({move.forwardmove, move.sidemove, move.upmove}, move.speed_limit);
    if (is_dead(player)) moves = {};
    move.forwardmove = moves.x;
    move.sidemove = moves.y;
    move.upmove = moves.z;
}

template <class A>
void decay_punch(Move<A>& move) {
    Vec3& punch = move.player.punch;
    if (is_zero(punch)) return;
    const double size = A::length(punch);
    punch = A::unit(punch) * std::max(narrow(size - (10 + size * 0.5) * widen(move.seconds)), 0.0F);
}

template <class A>
float lean(Move<A>& move, const View& view) {
    const Cvars& cvars = move.cvars;
    if (cvars.rollangle == 0) return 0;
    const Vec3 right = move.compass.template directions<A>(view.pitch, view.yaw, move.player.punch.z).right;
    const auto sideways = A::dot(move.player.velocity, right);
    const auto speed = std::abs(sideways);
    const Wide<A> angle = speed < cvars.rollspeed ? speed * cvars.rollangle / cvars.rollspeed : cvars.rollangle;
    return narrow((sideways < 0 ? -angle : angle) * 4);
}

template <class A>
void read_input(Move<A>& move) {
    Player& player = move.player;
    limit_moves(move);
    decay_punch(move);
    View view{move.view.pitch + player.punch.x, move.view.yaw + player.punch.y};
    move.roll = lean(move, view);
    if (is_dead(player)) {
        view = player.body_view;
        player.eye_height = -8;
    }
    view.yaw = wrapped_yaw(view.yaw);
    player.view = {view.pitch, view.yaw};
    player.body_view = {view.pitch, view.yaw};
}

template <class A>
void reduce_timers(Move<A>& move) {
    Player& player = move.player;
    player.clock_ms += move.msec;
    player.duck_timer = std::max(player.duck_timer - move.msec, 0);
    player.stamina = stamina_after(player.stamina, static_cast<float>(move.msec));
}

}  // namespace pmsim::goldsrc
