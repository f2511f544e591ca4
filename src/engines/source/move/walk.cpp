#include <utility>

#include "engines/causes.hpp"
#include "engines/source/move/move.hpp"

namespace pmsim::source {
namespace {

/// Only the speed along the wish is limited, which is what makes strafing work.
[[gnu::always_inline]] inline void accelerate(Move& move, const Wish& wish, float limit, float gain,
                                              std::string_view stage) {
    Vec3& velocity = move.player.velocity;
    const float room = limit - dot(velocity, wish.direction);
    if (room > 0) velocity += wish.direction * std::min(gain, room);
    if (move.recorder == nullptr) [[likely]]
        return;
    move.recorder->acceleration({wish.direction, wish.speed, limit, room, gain});
    note(move, stage);
}

Trace move_vertically(Move& move, double rise) {
    Vec3& origin = move.player.origin;
    const Trace trace = sweep(move, origin, {origin.x, origin.y, narrow(widen(origin.z) + rise)});
    if (!trace.began_inside) origin = by_parts(trace.end);
    return trace;
}

/// Pulls the player down to a floor within a step, which is why Source sticks to a slope that GoldSrc bounces down.
void stay_on_ground(Move& move) {
    const Vec3& origin = move.player.origin;
    settle_onto(move, sweep(move, sweep(move, origin, raised(origin, 2)).end, raised(origin, -move.cvars.stepsize)));
}

void go_straight_or_step(Move& move) {
    Player& player = move.player;
    const Trace trace = sweep(move, player.origin, player.origin + level(player.velocity) * move.seconds);
    if (trace.fraction == 1) {
        player.origin = by_parts(trace.end);
    } else {
        move.game.slide_or_step(move);
    }
}

}  // namespace

Wish wish_along(const Move& move, const Vec3& forward, const Vec3& right) {
    const Vec3 wish = forward * move.forwardmove + right * move.sidemove;
    return {unit(wish), std::min(length(wish), move.speed_limit)};
}

void apply_friction(Move& move) {
    Vec3& velocity = move.player.velocity;
    const float speed = length(velocity);
    if (speed < 0.1F) return;
    const float loss = std::max(speed, move.cvars.stopspeed) * move.cvars.friction * move.seconds;
    velocity *= std::max(speed - loss, 0.0F) / speed;
    note(move, "friction");
}

void brake(Move& move) {
    apply_friction(move);
    clamp_velocity(move);
}

void accelerate_on_ground(Move& move, const Wish& wish, float rate) {
    accelerate(move, wish, wish.speed, rate * move.seconds * wish.speed, "ground acceleration");
}

bool advance_on_ground(Move& move, const Vec3& velocity_at_rest) {
    Player& player = move.player;
    const bool is_moving = length(player.velocity + player.base_velocity) >= 1;
    if (is_moving) {
        with_base_velocity(move, go_straight_or_step);
    } else {
        if (!is_zero(player.velocity + player.base_velocity)) note_cause(move.recorder, Cause::too_slow);
        player.velocity = velocity_at_rest;
    }
    note(move, "ground move");
    return is_moving;
}

void settle_onto(Move& move, const Trace& floor) {
    Vec3& origin = move.player.origin;
    if (floor.fraction == 0 || floor.began_inside || !is_walkable(floor.normal)) return;
    if (std::abs(origin.z - floor.end.z) <= 1.0F / 64) return;
    origin = by_parts(floor.end);
    note(move, "stay on ground");
}

Trace slide_a_step_higher(Move& move) {
    const double height = widen(move.cvars.stepsize) + clearance;
    move_vertically(move, height);
    note(move, "step up");
    slide(move);
    const Trace down = move_vertically(move, -height);
    note(move, "slide, high attempt");
    return down;
}

void slide_or_step(Move& move) {
    Player& player = move.player;
    const Vec3 start = by_parts(player.origin);
    const Vec3 start_velocity = by_parts(player.velocity);
    const auto progress = [&](const Vec3& end) { return dot(level(end - start), level(end - start)); };
    note_attempt(move.recorder, false);
    slide(move);
    note(move, "slide, low attempt");
    const Vec3 low_end = std::exchange(player.origin, start);
    const Vec3 low_velocity = std::exchange(player.velocity, start_velocity);

    note_attempt(move.recorder, true);
    if (is_walkable(slide_a_step_higher(move).normal) && progress(low_end) <= progress(player.origin)) {
        player.velocity.z = low_velocity.z;
    } else {
        note_second_attempt_dropped(move.recorder);
        player.origin = low_end;
        player.velocity = low_velocity;
    }
}

void move_on_ground(Move& move) {
    const Wish wish = wish_along(move, move.forward.z == 0 ? move.forward : level_forward(move), move.right);
    accelerate_on_ground(move, wish, move.cvars.accelerate);
    if (advance_on_ground(move, -move.player.base_velocity)) stay_on_ground(move);
}

void move_in_air(Move& move) {
    const Player& player = move.player;
    const Wish wish = wish_along(move, level_forward(move), unit(move.right));
    const float gain = move.cvars.airaccelerate * wish.speed * move.seconds * player.surface_friction;
    accelerate(move, wish, std::min(wish.speed, air_wish_limit), gain, "air acceleration");
    with_base_velocity(move, slide);
    note(move, "air move");
}

}  // namespace pmsim::source
