#pragma once

#include "engines/goldsrc/move/move.hpp"

namespace pmsim::goldsrc {

template <class A>
void check_water(Move<A>& move) {
    Player& player = move.player;
    const float feet_height = narrow(A::wide(player.origin.z) - half_height(player) + 1);
    const Immersion& immersion =
        move.collision.immersion(player.origin, feet_height, player.origin.z + player.eye_height);
    const LiquidSample& feet = immersion.at_feet;
    player.liquid = feet.kind;
    player.water_level = immersion.level;
    // Every check adds this, and the next step hands it all over, so currents are stronger at higher frame rates.
    if (is_current(feet.current))
        player.base_velocity += current_direction(feet.current) * static_cast<float>(50 * player.water_level);
}

/// Returns the normal of the ground, if there is any.
template <class A>
std::optional<Vec3> categorize_position(Move<A>& move) {
    Player& player = move.player;
    check_water(move);
    player.ground = {};
    move.seen.too_fast_to_stand = player.velocity.z > fastest_standing_rise;
    if (move.seen.too_fast_to_stand) return std::nullopt;
    const HullTrace& below = move.collision.ground_below(hull_of(player), player.origin);
    move.touch(below.solid);
    if (!A::can_stand_on(move.rules, below.normal)) return std::nullopt;
    player.ground = below.solid;
    player.hop_timer = 0;
    if (player.water_level < 2 && !below.started_solid) player.origin = by_parts(below.end);
    return by_parts(below.normal);
}

}  // namespace pmsim::goldsrc
