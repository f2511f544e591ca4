#pragma once

#include "engines/goldsrc/move/position.hpp"
#include "engines/goldsrc/move/slide.hpp"

namespace pmsim::goldsrc {

/// Only the buttons count on a ladder, not the moves.
template <class A>
float button_axis(const Move<A>& move, Button positive, Button negative, float speed) {
    return (move.is_held(positive) ? speed : 0) - (move.is_held(negative) ? speed : 0);
}

template <class A>
Vec3 climbing_velocity(Move<A>& move, const Vec3& normal) {
    const Player& player = move.player;
    float speed = std::min(200.0F, move.speed_limit);
    if (player.ducked) speed = narrow(widen(speed) * 0.333);
    const float ahead = button_axis(move, Button::forward, Button::back, speed);
    const float aside = button_axis(move, Button::moveright, Button::moveleft, speed);
    if (ahead == 0 && aside == 0) return {};

    // The part of the wish that points into the ladder is turned into climbing.
    const auto [forward, right] = move.directions();
    const Vec3 wish = A::advanced(forward * ahead, right, aside);
    const float away = narrow(A::dot(wish, normal));
    const Vec3 up = A::cross(normal, A::unit(A::cross(Vec3{0, 0, 1}, normal)));
    const Vec3 velocity = A::advanced(wish - normal * away, up, -away);
    const Vec3 under_feet{player.origin.x, player.origin.y, player.origin.z - (half_height(player) + 1)};
    return away > 0 && move.collision.is_solid(under_feet) ? A::advanced(velocity, normal, 200) : velocity;
}

template <class A>
void use_ladder(Move<A>& move) {
    Player& player = move.player;
    if (is_dead(player)) return;
    player.mode = move.ladder ? Mode::climb : Mode::walk;
    if (!move.ladder) return;
    const std::optional<Vec3> normal = move.collision.ladder_normal(move.ladder, player.origin);
    if (!normal) return;
    if (move.is_held(Button::jump)) {
        player.velocity = *normal * 270;
        player.mode = Mode::walk;
    } else {
        player.velocity = climbing_velocity(move, *normal);
    }
    move.note("ladder");
}

template <class A>
void climb(Move<A>& move) {
    Player& player = move.player;
    check_water(move);
    player.velocity += player.base_velocity;
    slide(move);
    player.velocity -= player.base_velocity;
    move.note("climb");
}

}  // namespace pmsim::goldsrc
