#include "engines/goldsrc/move/move.hpp"

namespace pmsim::goldsrc {
namespace {

/// Touching a ladder sets aside the player's own gravity for that step, even when jumping off it.
float acting_gravity_factor(const Move& move) { return move.ladder != nullptr ? 1 : gravity_factor(move.player); }

}  // namespace

void clamp_velocity(Move& move) {
    const float limit = move.cvars.maxvelocity;
    Vec3& velocity = move.player.velocity;
    if (largest_magnitude(velocity) > limit) [[unlikely]]
        velocity = highest(lowest(velocity, {limit, limit, limit}), {-limit, -limit, -limit});
}

void apply_first_half_of_gravity(Move& move) {
    Player& player = move.player;
    float& vz = player.velocity.z;
    vz = formula::first_half_of_gravity(move.rules, vz, acting_gravity_factor(move), move.cvars.gravity, move.seconds);
    // A vertical base velocity thus acts as an acceleration.
    vz += player.base_velocity.z * move.seconds;
    player.base_velocity.z = 0;
    clamp_velocity(move);
    note(move, "gravity, first half");
}

void apply_second_half_of_gravity(Move& move) {
    float& vz = move.player.velocity.z;
    vz = formula::second_half_of_gravity(move.rules, vz, acting_gravity_factor(move), move.cvars.gravity, move.seconds);
    clamp_velocity(move);
    note(move, "gravity, second half");
}

}  // namespace pmsim::goldsrc
