#include <utility>

#include "engines/causes.hpp"
#include "engines/source/move/move.hpp"

namespace pmsim::source {
namespace {

struct Wish {
    Vec3 direction;
    float speed;
};

Wish wish_along(const Move& move, const Vec3& forward, const Vec3& right) {
    const Vec3 wish = forward * move.forwardmove + right * move.sidemove;
    return {unit(wish), std::min(length(wish), move.speed_limit)};
}

/// Only the speed along the wish is limited, which is what makes strafing work.
void accelerate(Player& player, const Vec3& direction, float limit, float gain) {
    const float room = limit - dot(player.velocity, direction);
    if (room > 0) player.velocity += direction * std::min(gain, room);
}

Trace move_vertically(Move& move, double rise) {
    Vec3& origin = move.player.origin;
    const Trace trace = sweep(move, origin, {origin.x, origin.y, narrow(widen(origin.z) + rise)});
    if (!trace.began_inside) origin = trace.end;
    return trace;
}

/// Pulls the player down to a floor within a step, which is why Source sticks to a slope that GoldSrc bounces down.
void stay_on_ground(Move& move) {
    Vec3& origin = move.player.origin;
    const Trace floor = sweep(move, sweep(move, origin, raised(origin, 2)).end, raised(origin, -move.cvars.stepsize));
    if (floor.fraction == 0 || floor.began_inside || !is_walkable(floor.normal)) return;
    if (std::abs(origin.z - floor.end.z) <= 1.0F / 64) return;
    origin = floor.end;
    note(move, "stay on ground");
}

void advance_on_ground(Move& move) {
    Player& player = move.player;
    const Trace trace = sweep(move, player.origin, player.origin + level(player.velocity) * move.seconds);
    if (trace.fraction == 1) {
        player.origin = trace.end;
    } else {
        slide_or_step(move);
    }
}

}  // namespace

void apply_friction(Move& move) {
    Vec3& velocity = move.player.velocity;
    const float speed = length(velocity);
    if (speed < 0.1F) return;
    const float loss = std::max(speed, move.cvars.stopspeed) * move.cvars.friction * move.seconds;
    velocity *= std::max(speed - loss, 0.0F) / speed;
    note(move, "friction");
}

void slide_or_step(Move& move) {
    Player& player = move.player;
    const Vec3 start = player.origin;
    const Vec3 start_velocity = player.velocity;
    const auto progress = [&](const Vec3& end) { return dot(level(end - start), level(end - start)); };
    slide(move);
    note(move, "slide, low attempt");
    const Vec3 low_end = std::exchange(player.origin, start);
    const Vec3 low_velocity = std::exchange(player.velocity, start_velocity);

    const double height = widen(move.cvars.stepsize) + clearance;
    move_vertically(move, height);
    note(move, "step up");
    slide(move);
    const bool on_floor = is_walkable(move_vertically(move, -height).normal);
    note(move, "slide, high attempt");
    if (on_floor && progress(low_end) <= progress(player.origin)) {
        player.velocity.z = low_velocity.z;
    } else {
        player.origin = low_end;
        player.velocity = low_velocity;
    }
}

void move_on_ground(Move& move) {
    Player& player = move.player;
    const Wish wish = wish_along(move, move.forward.z == 0 ? move.forward : unit(level(move.forward)), move.right);
    accelerate(player, wish.direction, wish.speed, move.cvars.accelerate * move.seconds * wish.speed);
    note(move, "ground acceleration");
    const bool is_moving = length(player.velocity + player.base_velocity) >= 1;
    if (is_moving) {
        with_base_velocity(move, advance_on_ground);
    } else {
        if (!is_zero(player.velocity + player.base_velocity)) note_cause(move.recorder, Cause::too_slow);
        player.velocity = -player.base_velocity;
    }
    note(move, "ground move");
    if (is_moving) stay_on_ground(move);
}

void move_in_air(Move& move) {
    Player& player = move.player;
    const Wish wish = wish_along(move, unit(level(move.forward)), unit(move.right));
    const float gain = move.cvars.airaccelerate * wish.speed * move.seconds * player.surface_friction;
    accelerate(player, wish.direction, std::min(wish.speed, air_wish_limit), gain);
    note(move, "air acceleration");
    with_base_velocity(move, slide);
    note(move, "air move");
}

}  // namespace pmsim::source
