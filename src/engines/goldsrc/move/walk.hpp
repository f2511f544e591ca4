#pragma once

#include "engines/causes.hpp"
#include "engines/goldsrc/move/jump.hpp"
#include "engines/goldsrc/move/slide.hpp"
#include "math/functions.hpp"

namespace pmsim::goldsrc {

template <class A>
void accelerate(Move<A>& move, const Wish<float>& wish, const Thrust<A>& thrust) {
    Vec3& velocity = move.player.velocity;
    if (move.recorder != nullptr) [[unlikely]] {
        const float room = narrow(room_to_gain(velocity, wish.direction, thrust));
        move.recorder->acceleration({wish.direction, wish.speed, thrust.limit, room, narrow(thrust.gain)});
    }
    velocity = accelerated(velocity, wish.direction, thrust);
}

/// The probe is the whole hull, so it takes a drop of 70 units, not 34, to come out clear.
template <class A>
bool is_near_edge(Move<A>& move, float speed) {
    const Player& player = move.player;
    const Vec3 start = edge_probe<A>(player.origin, player.velocity, speed, half_height(player));
    // It mostly starts inside the floor, which is quicker to find out than the sweep.
    return !move.is_blocked(start) && move.sweep(start, {start.x, start.y, start.z - 34}).fraction == 1;
}

template <class A>
HullTrace move_vertically(Move<A>& move, float rise) {
    Vec3& origin = move.player.origin;
    const HullTrace trace = move.sweep(origin, {origin.x, origin.y, origin.z + rise});
    if (!trace.started_solid) origin = by_parts(trace.end);
    return trace;
}

/// Tries the move twice, once as it is and once a step higher, and keeps whichever went farther.
template <class A>
void slide_or_step(Move<A>& move, const HullTrace& blocked) {
    Player& player = move.player;
    const Vec3 start = by_parts(player.origin);
    const Vec3 start_velocity = by_parts(player.velocity);
    const auto progress = [&](const Vec3& end) {
        const auto way = level(A::wide(end) - A::wide(start));
        return A::stored(dot(way, way));
    };
    note_attempt(move.recorder, false);
    slide(move, has_same_bits(start_velocity.z, 0) ? &blocked : nullptr);
    move.note("slide, low attempt");
    const Vec3 low = by_parts(player.origin);
    const Vec3 low_velocity = by_parts(player.velocity);
    player.origin = by_parts(start);
    player.velocity = by_parts(start_velocity);

    note_attempt(move.recorder, true);
    move_vertically(move, move.cvars.stepsize);
    move.note("step up");
    slide(move);
    const bool on_floor = A::can_stand_on(move.rules, move_vertically(move, -move.cvars.stepsize).normal);
    move.note("slide, high attempt");
    if (!on_floor || progress(low) > progress(player.origin)) {
        note_second_attempt_dropped(move.recorder);
        player.origin = by_parts(low);
        player.velocity = by_parts(low_velocity);
    }
    player.velocity.z = low_velocity.z;
}

template <class A>
void apply_friction(Move<A>& move) {
    Player& player = move.player;
    const Cvars& cvars = move.cvars;
    const float speed = narrow(A::length(player.velocity));
    if (speed < slowest_braked_speed) return;
    const bool near_edge = is_near_edge(move, speed);
    const auto friction = (near_edge ? A::wide(cvars.friction) * cvars.edgefriction : cvars.friction) * player.friction;
    player.velocity = braked<A>(move.rules, player.velocity, speed, cvars.stopspeed, friction, move.seconds);
    move.note(near_edge ? "edge friction" : "friction");
}

/// The stock game applies it once a step whatever its length, which is much harsher at high frame rates.
template <class A>
float stamina_drag(const Move<A>& move) {
    const float factor = stamina_factor(move.player.stamina);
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
    const Wish<float> wish = move.level_wish();
    accelerate(move, wish, thrust_on_ground<A>(move.cvars.accelerate, wish.speed, move.seconds, player.friction));
    move.note("ground acceleration");
    player.velocity += player.base_velocity;
    if (A::length(player.velocity) < slowest_walk) {
        if (!is_zero(player.velocity)) note_cause(move.recorder, Cause::too_slow);
        player.velocity = {};
    } else {
        const HullTrace trace =
            move.sweep(player.origin, A::advanced(player.origin, level(player.velocity), move.seconds));
        if (trace.fraction == 1) {
            player.origin = by_parts(trace.end);
        } else {
            slide_or_step(move, trace);
        }
    }
    move.note("ground move");
}

template <class A>
void move_in_air(Move<A>& move) {
    Player& player = move.player;
    const Wish<float> wish = move.level_wish();
    accelerate(move, wish, thrust_in_air<A>(move.cvars.airaccelerate, wish.speed, move.seconds, player.friction));
    move.note("air acceleration");
    player.velocity += player.base_velocity;
    slide(move);
    move.note("air move");
}

}  // namespace pmsim::goldsrc
