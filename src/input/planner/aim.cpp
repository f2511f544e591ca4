#include "input/planner/aim.hpp"

namespace pmsim::planner {
namespace {

double angle_of_most_gain(const Motion& motion) {
    if (motion.gain <= 0) return pi;
    if (motion.speed == 0) return 0;
    const double spare = motion.limit - motion.gain;
    if (spare <= 0) return pi / 2;
    return spare < motion.speed ? math::acos(spare / motion.speed) : 0;
}

Turn sharpest_turn(const Motion& motion) {
    if (motion.gain > 0) return {motion.gain >= motion.speed ? pi : math::acos(-motion.gain / motion.speed)};
    const double along = std::min(-motion.gain, motion.limit);
    if (motion.speed <= along) return {0};
    return {.angle = math::acos(along / motion.speed), .is_guarded = motion.limit <= -motion.gain};
}

std::optional<Turn> turn_of_most_loss(const Motion& motion) {
    if (motion.speed == 0 || motion.gain == 0 || motion.gain <= -2 * motion.limit) return std::nullopt;
    if (motion.gain > 0) return Turn{pi};
    return Turn{.angle = math::acos(motion.limit / motion.speed), .is_guarded = true};
}

std::optional<double> cosine_that_keeps_speed(const Motion& motion) {
    const double gain = motion.steady_gain;
    const double limit = motion.limit;
    if (!motion.on_ground) return gain <= 2 * limit ? -gain / (2 * motion.speed) : -limit / motion.speed;
    const double lost = square_to_keep(motion) - level_dot(motion.velocity, motion.velocity);
    if (lost / gain + gain <= 2 * limit) return (lost / gain - gain) / (2 * motion.speed);
    if (gain > limit && limit * limit >= lost) return -std::sqrt(limit * limit - lost) / motion.speed;
    return std::nullopt;
}

double angle_that_keeps_speed(const Motion& motion) {
    const std::optional<double> cosine = cosine_that_keeps_speed(motion);
    return cosine && std::abs(*cosine) <= 1 ? math::acos(*cosine) : angle_of_most_gain(motion);
}

}  // namespace

std::optional<Turn> best_turn(Strafe::Type type, const Motion& motion) {
    switch (type) {
        case Strafe::Type::max_angle: return sharpest_turn(motion);
        case Strafe::Type::max_decel: return turn_of_most_loss(motion);
        case Strafe::Type::const_speed: return Turn{angle_that_keeps_speed(motion)};
        default: return Turn{angle_of_most_gain(motion)};
    }
}

std::optional<double> target_direction(const Strafe& strafe, const Vec3& origin) {
    if (strafe.dir == Strafe::Dir::yaw) return radians(strafe.yaw);
    const Vec3d way = Vec3d{strafe.point[0], strafe.point[1]} - widen(level(origin));
    if (length(way) <= 2) return std::nullopt;
    return math::atan2(way.y, way.x);
}

void turn_toward(double bearing, Strafe::Type type, Turn& turn) {
    if (type != Strafe::Type::max_accel && type != Strafe::Type::max_accel_offset) {
        turn.is_left = !(wrapped(bearing) < 0);
    } else if (turn.angle == 0 || turn.angle == pi) {
        const double straight = wrapped(bearing + turn.angle);
        turn = {std::abs(straight), !(straight < 0)};
    } else {
        turn.is_left = !std::signbit(wrapped(bearing));
    }
}

bool next_side_is_left(const Strafe& strafe, std::uint64_t& alternation) {
    using enum Strafe::Dir;
    if (!alternates(strafe)) return strafe.dir != right;
    if (alternation >= 2 * std::uint64_t{strafe.frames_per_side}) alternation = 0;
    return (alternation++ < strafe.frames_per_side) == (strafe.dir == left_right);
}

bool is_first_better(Strafe::Type type, const Motion& motion, double square, const Vec3& first, const Vec3& second) {
    const auto cosine = [&](const Vec3& next) {
        return level_dot(next, motion.velocity) / (motion.speed * level_speed(next));
    };
    const double first_square = level_dot(first, first);
    const double second_square = level_dot(second, second);
    switch (type) {
        case Strafe::Type::max_angle: return cosine(first) < cosine(second);
        case Strafe::Type::max_decel: return first_square < second_square;
        case Strafe::Type::const_speed: return std::abs(first_square - square) <= std::abs(second_square - square);
        default: return first_square > second_square;
    }
}

}  // namespace pmsim::planner
