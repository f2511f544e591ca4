// Strafing as a player does it: hold some direction keys, and turn the view.
#include "input/planner/situation.hpp"
#include "input/planner/strafe_keys.hpp"

namespace pmsim::planner {
namespace {

StrafeKeys keys_to_hold(const Orders& orders, const Motion& motion, const Turn& turn) {
    if (const auto& choice = orders.tactics.key_choice)
        return (*choice)[(motion.on_ground ? 2 : 0) + (turn.is_left ? 0 : 1)];
    return orders.version >= 2 && motion.speed == 0 ? StrafeKeys::forward : natural_keys(turn);
}

double ideal_yaw(const Situation& now, const Motion& motion, const Turn& turn, const KeyDirection& held) {
    const Strafe& wanted = *now.orders.tactics.strafe;
    if (wanted.type == Strafe::Type::const_yaw_speed)
        return radians(wrapped_degrees(now.orders.last_view.yaw) + turn.toward_side(wanted.yaw_speed) * now.seconds);
    const double yaw = (motion.heading - held.angle) + turn.toward_side(turn.angle);
    return wanted.type == Strafe::Type::max_accel_offset ? yaw + radians(turn.toward_side(now.memory.yaw_offset)) : yaw;
}

std::array<int, 2> cells_around(double yaw, bool is_guarded) {
    const double outward = std::copysign(grid_step, yaw);
    const int inner = cell_of(yaw);
    if (grid_step * inner != yaw) return {inner, cell_of(yaw + outward)};
    return {is_guarded ? cell_of(yaw - outward / 2) : inner, cell_of(yaw + 1.5 * outward)};
}

/// Version 1 takes the direction as exact.
[[gnu::noinline]] Vec3 velocity_by_theory(const Motion& motion, int cell, const KeyDirection& held) {
    const math::SinCos way = math::sin_cos(grid_step * cell + held.angle);
    return accelerated(motion, way.cos, way.sin);
}

/// Later versions round it as the engine will.
Vec3 velocity_by_engine(const Motion& motion, const math::SinCos& yaw, float forward, float side) {
    const float cos = narrow(yaw.cos);
    const float sin = narrow(yaw.sin);
    const Vec3 wish{cos * forward + sin * side, sin * forward - cos * side};
    const double size = level_speed(wish);
    return accelerated(motion, narrow(widen(wish.x) / size), narrow(widen(wish.y) / size));
}

}  // namespace

Stroke turning_stroke(const Situation& now, const Ghost& ghost, const Motion& motion, const Turn& turn) {
    const Strafe& wanted = *now.orders.tactics.strafe;
    const KeyDirection& held = direction_of(keys_to_hold(now.orders, motion, turn));
    const std::array<int, 2> cells = cells_around(ideal_yaw(now, motion, turn, held), turn.is_guarded);

    const bool is_diagonal = held.forward != 0 && held.side != 0;
    const float move = narrow(is_diagonal ? ghost.wish_speed / std::numbers::sqrt2 : ghost.wish_speed);
    const GridCompass& compass = GridCompass::shared();
    const auto velocity_at = [&](int cell) {
        return now.orders.version == 1
                   ? velocity_by_theory(motion, cell, held)
                   : velocity_by_engine(motion, compass.sin_cos(cell), held.forward * move, held.side * move);
    };
    const Vec3 first = velocity_at(cells[0]);
    const Vec3 second = velocity_at(cells[1]);

    const bool keeps_old_speed = wanted.type == Strafe::Type::const_speed && !has_target(wanted);
    const double square = keeps_old_speed ? square_to_keep(motion) : level_dot(motion.velocity, motion.velocity);
    const KeySpeeds speeds{now.top_speed, now.top_speed, now.top_speed};
    const bool takes_first = is_first_better(wanted.type, motion, square, first, second);
    return {cells[takes_first ? 0 : 1], held.keys, speeds, choose(takes_first, first, second)};
}

}  // namespace pmsim::planner
