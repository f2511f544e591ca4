#pragma once

#include <utility>

#include "engines/causes.hpp"
#include "engines/goldsrc/move/jump.hpp"
#include "engines/goldsrc/move/slide.hpp"
#include "math/functions.hpp"

namespace pmsim::goldsrc {

inline constexpr float air_wish_limit = 30;

struct Wish {
    Vec3 direction;
    float speed;
};

template <class A>
Wish level_wish(const Move<A>& move) {
    const Vec3 wish = narrow(wish_along(move, A::flat(move.forward), A::flat(move.right)));
    return {A::unit(wish), std::min(narrow(A::length(wish)), move.speed_limit)};
}

/// Only the speed along the wish is limited, which is what makes strafing work.
template <class A>
void accelerate(Move<A>& move, const Wish& wish, float limit, Wide<A> gain) {
    Vec3& velocity = move.player.velocity;
    const auto room = A::stored(limit - A::dot(velocity, wish.direction));
    if (move.recorder != nullptr) [[unlikely]]
        move.recorder->acceleration({wish.direction, wish.speed, limit, narrow(room), narrow(gain)});
    if (room > 0) velocity = A::advanced(velocity, wish.direction, std::min(gain, room));
}

/// The probe is the whole hull centred at foot height, so it takes a drop of 70 units, not 34, to come out clear.
template <class A>
bool is_near_edge(Move<A>& move, float speed) {
    const Player& player = move.player;
    const Vec3 ahead = narrow(A::wide(player.origin) + A::wide(player.velocity) / speed * 16);
    const Vec3 start{ahead.x, ahead.y, player.origin.z - half_height(player)};
    // It mostly starts inside the floor, which is quicker to find out than the sweep.
    return !move.is_blocked(start) && move.sweep(start, {start.x, start.y, start.z - 34}).fraction == 1;
}

template <class A>
HullTrace move_vertically(Move<A>& move, float rise) {
    Vec3& origin = move.player.origin;
    const HullTrace trace = move.sweep(origin, {origin.x, origin.y, origin.z + rise});
    if (!trace.started_solid) origin = trace.end;
    return trace;
}

/// Tries the move twice, once as it is and once a step higher, and keeps whichever went farther.
template <class A>
void slide_or_step(Move<A>& move) {
    Player& player = move.player;
    const Vec3 start = player.origin;
    const Vec3 start_velocity = player.velocity;
    const auto progress = [&](const Vec3& end) {
        const auto way = level(A::wide(end) - A::wide(start));
        return A::stored(dot(way, way));
    };
    note_attempt(move.recorder, false);
    slide(move);
    move.note("slide, low attempt");
    const Vec3 low = std::exchange(player.origin, start);
    const Vec3 low_velocity = std::exchange(player.velocity, start_velocity);

    note_attempt(move.recorder, true);
    move_vertically(move, move.cvars.stepsize);
    move.note("step up");
    slide(move);
    const bool on_floor = A::can_stand_on(move.rules, move_vertically(move, -move.cvars.stepsize).normal);
    move.note("slide, high attempt");
    if (!on_floor || progress(low) > progress(player.origin)) {
        note_second_attempt_dropped(move.recorder);
        player.origin = low;
        player.velocity = low_velocity;
    }
    player.velocity.z = low_velocity.z;
}

template <class A>
void apply_friction(Move<A>& move) {
    Player& player = move.player;
    const Cvars& cvars = move.cvars;
    const float speed = narrow(A::length(player.velocity));
    if (speed < 0.1F) return;
    const bool near_edge = is_near_edge(move, speed);
    const auto friction = (near_edge ? A::wide(cvars.friction) * cvars.edgefriction : cvars.friction) * player.friction;
    const auto loss = A::friction_loss(move.rules, std::max(speed, cvars.stopspeed), friction, move.seconds);
    player.velocity = A::slowed(player.velocity, std::max<Wide<A>>(speed - loss, 0), speed);
    move.note(near_edge ? "edge friction" : "friction");
}

/// The stock game applies it once a step whatever its length, which is much harsher at high frame rates.
template <class A>
float stamina_drag(const Move<A>& move) {
    const float factor = stamina_factor(move.player);
    const float rate = move.cvars.stamina_restore_rate;
    return rate > 0 ? narrow(math::pow(std::max(factor, 0.0F), move.seconds * rate)) : factor;
}

template <class A>
void move_on_ground(Move<A>& move) {
    Player& player = move.player;
    if (player.stamina > 0) {
        player.velocity *= stamina_drag(move);
        move.note("stamina");
    }
    const Wish wish = level_wish(move);
    const auto gain = A::wide(move.cvars.accelerate) * move.seconds * wish.speed * player.friction;
    accelerate(move, wish, wish.speed, gain);
    move.note("ground acceleration");
    player.velocity += player.base_velocity;
    if (A::length(player.velocity) < 1) {
        if (!is_zero(player.velocity)) note_cause(move.recorder, Cause::too_slow);
        player.velocity = {};
    } else {
        const HullTrace trace =
            move.sweep(player.origin, A::advanced(player.origin, level(player.velocity), move.seconds));
        if (trace.fraction == 1) {
            player.origin = trace.end;
        } else {
            slide_or_step(move);
        }
    }
    move.note("ground move");
}

template <class A>
void move_in_air(Move<A>& move) {
    Player& player = move.player;
    const Wish wish = level_wish(move);
    const auto gain = A::wide(move.cvars.airaccelerate) * wish.speed * move.seconds * player.friction;
    accelerate(move, wish, std::min(wish.speed, air_wish_limit), gain);
    move.note("air acceleration");
    player.velocity += player.base_velocity;
    slide(move);
    move.note("air move");
}

}  // namespace pmsim::goldsrc
