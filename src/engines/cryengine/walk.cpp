// What a player on foot asks of the physics.
#include "core/timer.hpp"
#include "engines/cryengine/move.hpp"

namespace pmsim::cryengine {
namespace {

double stance_speed(const Cvars& cvars, Stance stance) {
    if (stance == Stance::stand) return cvars.stand_speed;
    return stance == Stance::crouch ? cvars.crouch_speed : cvars.prone_speed;
}

Vec3d wished_velocity(const Move& move) {
    const Cvars& cvars = move.cvars;
    const Vec3d input = capped_at_one(move.player.filtered_move);
    // Going back slows the sideways part too.
    const double backpedal = partly(cvars.backward_factor, std::max(0.0, -input.y));
    const double speed = backpedal * stance_speed(cvars, move.player.stance) * cvars.walk_factor *
                         mass_factor(move.player, cvars) * (is_held(move, Button::sprint) ? cvars.sprint_factor : 1);
    return (move.axes.right * (input.x * cvars.strafe_factor) + move.axes.forward * input.y) * speed;
}

double wading_factor(const Move& move) {
    if (!move.surface) return 1;
    const Cvars& cvars = move.cvars;
    const double depth = *move.surface - move.player.origin.z;
    return partly(cvars.wading_factor,
                  saturated((depth - cvars.wading_low) / std::max(0.1, cvars.wading_high - cvars.wading_low)));
}

Vec3d steering_in_air(const Vec3d& wish, const Vec3d& level_velocity) {
    if (dot(wish, wish) <= 0.01) return {};
    const double cosine = dot(direction_of(level_velocity), direction_of(wish));
    const Vec3d request =
        cosine < -0.001 ? (wish - level_velocity) * std::max(0.1, 0.3 * -cosine) : wish * std::max(0.5, 1 - cosine);
    // The least length lets a player who jumped from rest get moving, and it can lengthen a small request.
    const double speed = length(level_velocity);
    return length(request) > speed ? direction_of(request) * std::max(1.5, speed) : request;
}

/// Slopes slow only a climb: not at all up to 10 degrees, and wholly at 50.
Vec3d slowed_by_slope(const Vec3d& request, const Vec3d& normal, double strength) {
    const Vec3d downhill = direction_of(level(normal));
    const double descent = dot(downhill, request);
    if (descent >= 0) return request;
    const double tilt = math::atan2(length(level(normal)), normal.z) / radians_a_degree;
    const double steepness = saturated((tilt - 10) / 40);
    const double sine = sin_cos_degrees(90 * steepness * steepness * steepness).sin;
    return request - downhill * (descent * sine * sine * strength);
}

}  // namespace

double mass_factor(const Player& player, const Cvars& cvars) {
    return std::max(0.0, 1 - player.item_mass / (1.75 * cvars.max_grab_mass));
}

Vec3d walking_request(const Move& move) {
    const Player& player = move.player;
    const Vec3d wish = wished_velocity(move);
    if (move.mode == Mode::ground) return slowed_by_slope(wish * wading_factor(move), player.smoothed_normal, 1);
    return slowed_by_slope(steering_in_air(wish, level(player.velocity)), player.smoothed_normal, 0.7);
}

std::optional<Vec3d> jump_velocity(const Move& move) {
    const Player& player = move.player;
    if (!is_held(move, Button::jump) || !passes(player.ground_time, 0.2) || player.stance == Stance::prone)
        return std::nullopt;
    // Straight up, unless the ground is steeper than about 41 degrees.
    const Vec3d& normal = player.smoothed_normal;
    const Vec3d direction = normal + (up - normal) * saturated((normal.z - 0.25) / 0.5);
    return direction * std::sqrt(2 * length(move.gravity) * move.cvars.jump_height);
}

}  // namespace pmsim::cryengine
