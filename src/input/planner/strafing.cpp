// One frame of strafing by either method: the angle, the side, and the lock on the view.
#include "input/planner/situation.hpp"

namespace pmsim::planner {
namespace {

constexpr double air_speed_limit = 30;

double heading_at_rest(const Orders& orders) { return orders.version == 1 ? radians(orders.view.yaw) : 0; }

Motion motion_of(const Situation& now, const Ghost& ghost) {
    const Vec3& velocity = ghost.player.velocity;
    const bool on_ground = is_on_ground(ghost);
    const double rate = on_ground ? now.context.cvars.accelerate : now.context.cvars.airaccelerate;
    const double speed = level_speed(velocity);
    return {
        .velocity = by_parts(velocity),
        .speed = speed,
        .heading = is_at_rest(velocity) ? heading_at_rest(now.orders) : heading_of(velocity),
        .on_ground = on_ground,
        .limit = on_ground ? ghost.wish_speed : air_speed_limit,
        .gain = rate * ghost.wish_speed * widen(ghost.player.friction) * widen(now.seconds),
        .steady_gain = widen(ghost.player.friction * now.seconds) * ghost.wish_speed * rate,
        .old_square = ghost.square_before_friction.value_or(level_dot(velocity, velocity)),
    };
}

/// Whether the velocity has just swung across the target, which means that the player is on course.
bool is_on_course(const Motion& motion, const Vec3& last_velocity, double target) {
    if (is_at_rest(motion.velocity)) return true;
    if (is_at_rest(last_velocity)) return false;
    const double last_heading = heading_of(last_velocity);
    const double swing = wrapped(motion.heading - last_heading);
    const double bearing = wrapped(target - last_heading);
    return std::min(swing, 0.0) <= bearing && bearing <= std::max(swing, 0.0);
}

using pmsim::by_parts;

Stroke by_parts(const Stroke& stroke) {
    const auto& [forward, back, side] = stroke.speeds;
    return {stroke.cell, stroke.keys, {forward, back, side}, by_parts(stroke.velocity)};
}

Stroke stroke_for(const Situation& now, const Ghost& ghost, const Motion& motion, const Turn& turn) {
    return now.orders.tactics.is_vectorial ? by_parts(vectorial_stroke(now, ghost, motion, turn))
                                           : turning_stroke(now, ghost, motion, turn);
}

[[gnu::noinline]] Stroke stroke_on_better_side(const Situation& now, const Ghost& ghost, const Motion& motion,
                                               Turn turn) {
    Stroke left = stroke_for(now, ghost, motion, turn);
    turn.is_left = false;
    const Stroke right = stroke_for(now, ghost, motion, turn);
    // hlstrafe sends the speeds that it worked out last, whichever side wins.
    left.speeds = right.speeds;
    const double square = level_dot(motion.velocity, motion.velocity);
    return is_first_better(now.orders.tactics.strafe->type, motion, square, left.velocity, right.velocity) ? left
                                                                                                           : right;
}

/// False when the target has been reached.
bool steer_toward_target(const Situation& now, Ghost& ghost, const Motion& motion, Turn& turn) {
    const Tactics& tactics = now.orders.tactics;
    const Strafe& wanted = *tactics.strafe;
    const std::optional<double> target = target_direction(wanted, ghost.player.origin);
    if (!target) return false;
    const bool forgets_heading = now.orders.is_script && wanted.type == Strafe::Type::const_speed;
    turn_toward(*target - (forgets_heading ? heading_at_rest(now.orders) : motion.heading), wanted.type, turn);

    std::optional<double>& lock = ghost.habits.lock;
    const bool locks = tactics.is_vectorial && tactics.view.kind == ViewRule::Kind::velocity_lock &&
                       (lock == target || is_on_course(motion, now.memory.last_velocity, *target));
    lock = locks ? target : std::nullopt;
    return true;
}

}  // namespace

std::optional<Stroke> strafe(const Situation& now, Ghost& ghost) {
    const std::optional<Strafe>& wanted = now.orders.tactics.strafe;
    if (!wanted || wanted->dir == Strafe::Dir::line) return std::nullopt;
    const Motion motion = motion_of(now, ghost);
    std::optional<Turn> turn = best_turn(wanted->type, motion);
    if (!has_target(*wanted)) {
        ghost.habits.lock.reset();
        const bool is_left = next_side_is_left(*wanted, ghost.habits.alternation);
        if (!turn) return std::nullopt;
        turn->is_left = is_left;
    } else if (!turn || !steer_toward_target(now, ghost, motion, *turn)) {
        return std::nullopt;
    }
    const Stroke stroke = wanted->dir == Strafe::Dir::best ? by_parts(stroke_on_better_side(now, ghost, motion, *turn))
                                                           : stroke_for(now, ghost, motion, *turn);
    ghost.player.velocity = by_parts(stroke.velocity);
    return by_parts(stroke);
}

void accelerate_along_keys(const Situation& now, Ghost& ghost) {
    const Orders& orders = now.orders;
    if (orders.forward == 0 && orders.side == 0) return;
    const math::SinCos way = math::sin_cos(radians(orders.view.yaw) + math::atan2(-orders.side, orders.forward));
    ghost.player.velocity = accelerated(motion_of(now, ghost), way.cos, way.sin);
}

}  // namespace pmsim::planner
