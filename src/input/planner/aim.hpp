#pragma once

#include <optional>

#include "input/planner/grid.hpp"
#include "input/tactics.hpp"

// The theory of strafing: at what angle to the velocity to accelerate, and on which side. The planner picks between
// yaws by speeds that often differ in the last bit, so every rounding here is hlstrafe's and none may be changed.
namespace pmsim::planner {

/// Of the level parts. Each product is rounded to 32 bits, and the sum is not.
inline double level_dot(const Vec3& a, const Vec3& b) { return widen(a.x * b.x) + widen(a.y * b.y); }
inline double level_speed(const Vec3& velocity) { return std::sqrt(level_dot(velocity, velocity)); }
inline bool is_at_rest(const Vec3& velocity) { return velocity.x == 0 && velocity.y == 0; }
inline double heading_of(const Vec3& velocity) { return math::atan2(velocity.y, velocity.x); }

/// A player who is about to accelerate.
struct Motion {
    Vec3 velocity;
    double speed = 0;
    double heading = 0;
    bool on_ground = false;
    double limit = 0;        ///< On the speed along the acceleration.
    double gain = 0;         ///< The most that this frame can add.
    double steady_gain = 0;  ///< The same, with the last bits that `const_speed` gives it.
    double old_square = 0;   ///< Of the speed before friction.
};

/// What `const_speed` aims at. hlstrafe takes the root and squares it again, which shows in the last bit.
inline double square_to_keep(const Motion& motion) {
    const double old_speed = std::sqrt(motion.old_square);
    return old_speed * old_speed;
}

/// The velocity after accelerating along a unit vector.
inline Vec3 accelerated(const Motion& motion, double x, double y) {
    const Vec3& velocity = motion.velocity;
    const double room = motion.limit - (widen(velocity.x) * x + widen(velocity.y) * y);
    if (!(room > 0)) return by_parts(velocity);
    const double amount = std::min(motion.gain, room);
    return {velocity.x + narrow(x * amount), velocity.y + narrow(y * amount), velocity.z};
}

struct Turn {
    double angle = 0;  ///< Between the velocity and the acceleration, from 0 to pi.
    bool is_left = true;
    bool is_guarded = false;  ///< The angle is on the very edge of those that accelerate at all.

    template <class Number>
    [[nodiscard]] Number toward_side(Number amount) const {
        return is_left ? amount : -amount;
    }
};

/// The turn to the left that best serves `type`, if any does.
std::optional<Turn> best_turn(Strafe::Type type, const Motion& motion);

inline bool has_target(const Strafe& strafe) {
    return strafe.dir == Strafe::Dir::yaw || strafe.dir == Strafe::Dir::point;
}

inline bool alternates(const Strafe& strafe) {
    return strafe.dir == Strafe::Dir::left_right || strafe.dir == Strafe::Dir::right_left;
}

/// The direction of the yaw or the point; none for a point that has been reached.
std::optional<double> target_direction(const Strafe& strafe, const Vec3& origin);

/// Puts `turn` on the side of a target that is `bearing` from the heading. A slow player heads straight for it.
void turn_toward(double bearing, Strafe::Type type, Turn& turn);

/// The side for a direction that has no target. `alternation` counts the frames of `left_right` and `right_left`.
bool next_side_is_left(const Strafe& strafe, std::uint64_t& alternation);

/// Which of two new velocities serves `type` better. `const_speed` tries to keep the square of the speed at `square`.
bool is_first_better(Strafe::Type type, const Motion& motion, double square, const Vec3& first, const Vec3& second);

}  // namespace pmsim::planner
