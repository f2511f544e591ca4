#pragma once

#include "engines/goldsrc/move/position.hpp"
#include "engines/goldsrc/move/slide.hpp"

namespace pmsim::goldsrc {

/// Starts a hop out of the water if there is a wall at the waist and none at the top of the head.
template <class A>
void look_for_ledge(Move<A>& move) {
    Player& player = move.player;
    const Vec3 ahead = A::flat(move.directions().forward);
    if (player.velocity.z < -180 || A::dot(A::flat(player.velocity), ahead) < 0) return;
    Vec3 start = by_parts(player.origin);
    const auto feel = [&] { return move.collision.sweep(Hull::point, start, A::advanced(start, ahead, 24)); };
    start.z += 8;
    const HullTrace wall = feel();
    if (wall.fraction == 1 || !(std::abs(wall.normal.z) < 0.1F)) return;
    start.z += half_height(player) - 8;
    if (feel().fraction != 1) return;
    player.hop_timer = 2000;
    player.hop_velocity = wall.normal * -50;
    player.hopping = true;
    player.velocity.z = 225;
    move.events.add(Event::waterjump);
    move.note("water jump");
}

template <class A>
void swim_up(Move<A>& move) {
    Player& player = move.player;
    if (player.hop_timer != 0) {
        player.hop_timer -= move.msec;
        return;
    }
    player.ground = {};
    player.velocity.z = player.liquid == Contents::water ? 100.0F : (player.liquid == Contents::slime ? 80.0F : 50.0F);
    move.note("swim up");
}

/// Returns the speed that is left.
template <class A>
float apply_drag(Move<A>& move) {
    Player& player = move.player;
    const auto speed = A::length(player.velocity);
    if (speed == 0) return 0;
    const auto loss = A::swimming_loss(move.rules, speed, move.cvars.friction, player.friction, move.seconds);
    const auto left = A::stored(std::max<Wide<A>>(speed - loss, 0));
    player.velocity *= narrow(left / speed);
    move.note("water friction");
    return narrow(left);
}

template <class A>
void swim(Move<A>& move) {
    Player& player = move.player;
    const float rise = move.forwardmove == 0 && move.sidemove == 0 && move.upmove == 0 ? -60 : move.upmove;
    auto whole_wish = wish_along<A>(move.directions(), move.forwardmove, move.sidemove);
    whole_wish.z = A::stored(whole_wish.z) + rise;
    Vec3 wish = narrow(whole_wish);
    const auto size = A::length(wish);
    if (size > move.speed_limit) wish *= narrow(move.speed_limit / size);
    const float wish_speed = narrow(std::min(size, A::wide(move.speed_limit)) * 0.8);

    player.velocity += player.base_velocity;
    const float room = wish_speed - apply_drag(move);
    if (wish_speed < 0.1F) return;  // Without moving at all.
    const auto gain = A::swimming_gain(move.rules, move.cvars.accelerate, wish_speed, player.friction, move.seconds);
    if (move.recorder != nullptr) [[unlikely]]
        move.recorder->acceleration({A::unit(wish), wish_speed, wish_speed, room, narrow(gain)});
    if (room > 0) {
        player.velocity = A::advanced(player.velocity, A::unit(wish), std::min(gain, A::wide(room)));
        move.note("water acceleration");
    }

    // Coming down on the target from above is how a swimmer climbs steps and rests on the bottom.
    const Vec3 target = A::advanced(player.origin, player.velocity, move.seconds);
    const float above = narrow(target.z + (A::wide(move.cvars.stepsize) + 1));
    const HullTrace down = move.sweep({target.x, target.y, above}, target);
    if (down.started_solid) {
        slide(move);
    } else {
        player.origin = by_parts(down.end);
    }
}

template <class A>
void move_in_water(Move<A>& move) {
    Player& player = move.player;
    if (player.water_level == 2) look_for_ledge(move);
    if (move.is_held(Button::jump)) swim_up(move);
    swim(move);
    player.velocity -= player.base_velocity;
    move.note("swim");
    categorize_position(move);
    move.note("position check");
}

template <class A>
void continue_hop(Move<A>& move) {
    Player& player = move.player;
    player.hop_timer -= move.msec;
    // A timer that lands exactly on 0 leaves `hopping` set.
    if (player.hop_timer < 0 || player.water_level == 0) {
        player.hop_timer = 0;
        player.hopping = false;
    }
    player.velocity.x = player.hop_velocity.x;
    player.velocity.y = player.hop_velocity.y;
    slide(move);
    check_water(move);
    move.note("water jump");
}

}  // namespace pmsim::goldsrc
