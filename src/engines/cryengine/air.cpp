#include "engines/cryengine/move.hpp"

namespace pmsim::cryengine {
namespace {

void take_fall_damage(Move& move) {
    const Cvars& cvars = move.cvars;
    double& health = move.player.health;
    const double excess = move.fall_velocity - cvars.safe_fall_speed;
    if (excess <= 0 || health <= 0) return;
    const double span = cvars.fatal_fall_speed - cvars.safe_fall_speed;
    const double damage = span > 0 ? 100 * math::pow(excess / span, cvars.fall_damage_bias) : health;
    health = std::max(0.0, health - damage);
    move.events.add(Event::fall_damage);
    if (health == 0) move.events.add(Event::death);
}

}  // namespace

void move_in_air(Move& move, const Vec3d& request) {
    Player& player = move.player;
    const Vec3d before = player.velocity;
    const Vec3d after = (before + (move.gravity + request * move.cvars.air_control) * move.seconds) *
                        damping(move.cvars.air_resistance, move.seconds);
    player.velocity = after;
    note(move, "gravity and air control");
    // Moving at the mean of the two makes an arc with no resistance exact at any frame rate.
    player.ground = slide(move, (before + after) * (move.seconds / 2)).ground;
    note(move, "air move");
    if (!is_on_ground(player)) return;
    move.fall_velocity = -after.z;
    move.events.add(Event::land);
    take_fall_damage(move);
}

}  // namespace pmsim::cryengine
