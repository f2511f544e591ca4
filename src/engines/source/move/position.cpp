#include "engines/source/move/move.hpp"

namespace pmsim::source {
namespace {

/// Within a tick, a probe does not look again until it has moved by more than a unit.
Contents probe_water(Move& move, std::size_t probe, float height) {
    const Vec3 point = raised(move.player.origin, height);
    std::optional<WaterProbe>& last = move.probes[probe];
    if (!last || dot(point - last->point, point - last->point) > 1) last = {point, move.collision.contents(point)};
    return last->contents;
}

/// A quarter of the box can find a floor beside a steep face that the whole box meets first.
std::optional<Trace> find_floor(Move& move) {
    const Box& whole = box_of(move);
    const Vec3& origin = move.player.origin;
    const Vec3 below = raised(origin, -2);
    if (const Trace trace = sweep(move, origin, below); is_walkable(trace.normal)) return trace;
    if (move.collision.is_clear_of_solids(whole, origin, below)) return std::nullopt;
    const float side = whole.maxs.x;
    for (const Vec3& corner : {Vec3{-side, -side}, Vec3{side, side}, Vec3{-side, side}, Vec3{side, -side}}) {
        const Trace trace = move.collision.sweep(spanning(corner, {0, 0, whole.maxs.z}), origin, below);
        if (is_walkable(trace.normal)) return trace;
    }
    return std::nullopt;
}

void take_ground(Player& player, const Trace& floor) {
    if (!player.ground) player.base_velocity.z = 0;
    player.ground = floor.obstacle;
    player.ground_normal = floor.normal;
    player.velocity.z = 0;
    player.hop_timer = 0;
}

}  // namespace

void leave_ground(Player& player) {
    if (player.ground) player.base_velocity.z = 0;
    player.ground = {};
}

void check_water(Move& move) {
    if (!move.collision.has_liquids()) return;
    Player& player = move.player;
    player.water_level = 0;
    player.liquid = probe_water(move, 0, 1);
    if (!is_liquid(player.liquid)) return;
    player.water_level = 1;
    if (!is_liquid(probe_water(move, 1, box_of(move).maxs.z * 0.5F))) return;
    player.water_level = 2;
    const Contents at_eyes = probe_water(move, 2, player.eye_height);
    if (!is_liquid(at_eyes)) return;
    player.water_level = 3;
    // Each of a tick's checks adds this and the next tick hands it all over, so a current is a strong acceleration.
    player.base_velocity += current_direction(at_eyes) * 150;
}

void categorize_position(Move& move) {
    Player& player = move.player;
    player.surface_friction = 1;
    check_water(move);
    move.seen.too_fast_to_stand = player.velocity.z > move.game.fastest_rise_on_ground;
    if (move.seen.too_fast_to_stand || (player.on_ladder && player.velocity.z > 0)) {
        leave_ground(player);
    } else if (const std::optional<Trace> floor = find_floor(move)) {
        // The origin stays where it is, so a player can stand up to 2 units above the floor.
        take_ground(player, *floor);
    } else {
        leave_ground(player);
        if (player.velocity.z > 0) player.surface_friction = 0.25F;
    }
}

}  // namespace pmsim::source
