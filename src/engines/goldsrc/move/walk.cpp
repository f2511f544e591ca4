#include <utility>

#include "engines/causes.hpp"
#include "engines/goldsrc/move/move.hpp"
#include "math/functions.hpp"

namespace pmsim::goldsrc {
namespace {

constexpr float air_wish_limit = 30;

struct Wish {
    Vec3 direction;
    float speed;
};

Wish level_wish(const Move& move) {
    const Vec3 wish = flat(move.forward) * move.forwardmove + flat(move.right) * move.sidemove;
    return {unit(wish), std::min(length(wish), move.speed_limit)};
}

/// Only the speed along the wish is limited, which is what makes strafing work.
void accelerate(Move& move, const Vec3& direction, float limit, float gain) {
    const float room = limit - dot(move.player.velocity, direction);
    if (room > 0) move.player.velocity += direction * std::min(gain, room);
}

/// The probe is the whole hull centred at foot height, so it takes a drop of 70 units, not 34, to come out clear.
bool is_near_edge(Move& move, float speed) {
    const Player& player = move.player;
    const Vec3 start{player.origin.x + player.velocity.x / speed * 16, player.origin.y + player.velocity.y / speed * 16,
                     player.origin.z - half_height(player)};
    return sweep(move, start, {start.x, start.y, start.z - 34}).fraction == 1;
}

HullTrace move_vertically(Move& move, float rise) {
    Vec3& origin = move.player.origin;
    const HullTrace trace = sweep(move, origin, {origin.x, origin.y, origin.z + rise});
    if (!trace.started_solid) origin = trace.end;
    return trace;
}

float level_distance_squared(const Vec3& a, const Vec3& b) { return dot(level(a - b), level(a - b)); }

/// Tries the move twice, once as it is and once a step higher, and keeps whichever went farther.
void slide_or_step(Move& move) {
    Player& player = move.player;
    const Vec3 start = player.origin;
    const Vec3 start_velocity = player.velocity;
    slide(move);
    note(move, "slide, low attempt");
    const Vec3 low = std::exchange(player.origin, start);
    const Vec3 low_velocity = std::exchange(player.velocity, start_velocity);

    move_vertically(move, move.cvars.stepsize);
    note(move, "step up");
    slide(move);
    const bool on_floor = formula::can_stand_on(move.rules, move_vertically(move, -move.cvars.stepsize).normal);
    note(move, "slide, high attempt");
    if (!on_floor || level_distance_squared(low, start) > level_distance_squared(player.origin, start)) {
        player.origin = low;
        player.velocity = low_velocity;
    }
    player.velocity.z = low_velocity.z;
}

}  // namespace

void apply_friction(Move& move) {
    Player& player = move.player;
    const Cvars& cvars = move.cvars;
    const float speed = length(player.velocity);
    if (speed < 0.1F) return;
    const bool near_edge = is_near_edge(move, speed);
    const float friction = (near_edge ? cvars.friction * cvars.edgefriction : cvars.friction) * player.friction;
    const float loss = formula::friction_loss(move.rules, std::max(speed, cvars.stopspeed), friction, move.seconds);
    player.velocity *= std::max(speed - loss, 0.0F) / speed;
    note(move, near_edge ? "edge friction" : "friction");
}

/// The stock game applies it once a step whatever its length, which is much harsher at high frame rates.
float stamina_drag(const Move& move) {
    const float factor = stamina_factor(move.player);
    const float rate = move.cvars.stamina_restore_rate;
    return rate > 0 ? narrow(math::pow(std::max(factor, 0.0F), move.seconds * rate)) : factor;
}

void move_on_ground(Move& move) {
    Player& player = move.player;
    if (player.stamina > 0) {
        player.velocity *= stamina_drag(move);
        note(move, "stamina");
    }
    const Wish wish = level_wish(move);
    accelerate(move, wish.direction, wish.speed, move.cvars.accelerate * move.seconds * wish.speed * player.friction);
    note(move, "ground acceleration");
    player.velocity += player.base_velocity;
    if (length(player.velocity) < 1) {
        if (!is_zero(player.velocity)) note_cause(move.recorder, Cause::too_slow);
        player.velocity = {};
    } else {
        const HullTrace trace = sweep(move, player.origin, player.origin + level(player.velocity) * move.seconds);
        if (trace.fraction == 1) {
            player.origin = trace.end;
        } else {
            slide_or_step(move);
        }
    }
    note(move, "ground move");
}

void move_in_air(Move& move) {
    Player& player = move.player;
    const Wish wish = level_wish(move);
    const float gain = move.cvars.airaccelerate * wish.speed * move.seconds * player.friction;
    accelerate(move, wish.direction, std::min(wish.speed, air_wish_limit), gain);
    note(move, "air acceleration");
    player.velocity += player.base_velocity;
    slide(move);
    note(move, "air move");
}

}  // namespace pmsim::goldsrc
