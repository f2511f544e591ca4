#include "engines/source/move/move.hpp"

namespace pmsim::source {

void clamp_velocity(Move& move) {
    const float limit = move.cvars.maxvelocity;
    const auto clamped = [limit](float part) { return std::isfinite(part) ? std::clamp(part, -limit, limit) : 0; };
    Vec3& velocity = move.player.velocity;
    if (std::abs(velocity.x) + std::abs(velocity.y) + std::abs(velocity.z) <= limit) return;
    velocity = {clamped(velocity.x), clamped(velocity.y), clamped(velocity.z)};
}

void apply_first_half_of_gravity(Move& move) {
    Player& player = move.player;
    const double gravity = widen(gravity_of(player, move.cvars));
    player.velocity.z = narrow(widen(player.velocity.z) - gravity * 0.5 * widen(move.seconds));
    // An upward base velocity acts as an acceleration.
    player.velocity.z += player.base_velocity.z * move.seconds;
    player.base_velocity.z = 0;
    clamp_velocity(move);
    note(move, "gravity, first half");
}

void apply_second_half_of_gravity(Move& move) {
    move.player.velocity.z -= gravity_of(move.player, move.cvars) * move.seconds * 0.5F;
    clamp_velocity(move);
    note(move, "gravity, second half");
}

}  // namespace pmsim::source
