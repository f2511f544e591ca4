#include "engines/source/move/move.hpp"

namespace pmsim::source {

Contents probe_water(Move& move, Probe probe, const Vec3& point) {
    std::optional<WaterProbe>& last = move.probes[static_cast<std::size_t>(probe)];
    if (!last || dot(point - last->point, point - last->point) > 1) last = {point, move.collision.contents(point)};
    return last->contents;
}

void find_water_level(Move& move) {
    Player& player = move.player;
    player.water_level = 0;
    player.liquid = probe_water(move, Probe::feet, raised(player.origin, 1));
    if (!is_liquid(player.liquid)) return;
    player.water_level = 1;
    if (!is_liquid(probe_water(move, Probe::waist, waist_of(move)))) return;
    player.water_level = 2;
    const Contents at_eyes = probe_water(move, Probe::eyes, raised(player.origin, player.eye_height));
    if (!is_liquid(at_eyes)) return;
    player.water_level = 3;
    // Each of a tick's checks adds this and the next tick hands it all over, so a current is a strong acceleration.
    player.base_velocity += current_direction(at_eyes) * 150;
}

void leave_ground(Player& player) {
    if (player.ground) player.base_velocity.z = 0;
    player.ground = {};
}

bool may_stand(Move& move) {
    Player& player = move.player;
    player.surface_friction = 1;
    check_water(move);
    move.seen.too_fast_to_stand = player.velocity.z > move.game.fastest_rise_on_ground;
    if (!move.seen.too_fast_to_stand && !(player.on_ladder && player.velocity.z > 0)) return true;
    leave_ground(player);
    return false;
}

void stand_on(Player& player, const Trace& floor) {
    if (!player.ground) player.base_velocity.z = 0;
    player.ground = floor.obstacle;
    player.ground_normal = floor.normal;
    player.velocity.z = 0;
    player.hop_timer = 0;
}

void stand_on_a_quarter_or_fall(Move& move, const Vec3& below) {
    Player& player = move.player;
    const Box& whole = box_of(move);
    if (!move.collision.is_clear_of_solids(whole, player.origin, below)) {
        const float side = whole.maxs.x;
        for (const Vec3& corner : {Vec3{-side, -side}, Vec3{side, side}, Vec3{-side, side}, Vec3{side, -side}}) {
            const Trace floor = move.collision.sweep(spanning(corner, {0, 0, whole.maxs.z}), player.origin, below);
            if (is_walkable(floor.normal)) return stand_on(player, floor);
        }
    }
    leave_ground(player);
    if (player.velocity.z > 0) player.surface_friction = 0.25F;
}

void categorize_position(Move& move) {
    if (!may_stand(move)) return;
    const Vec3 below = raised(move.player.origin, -2);
    if (const Trace floor = sweep(move, move.player.origin, below); is_walkable(floor.normal)) {
        // The origin stays where it is, so a player can stand up to 2 units above the floor.
        stand_on(move.player, floor);
    } else {
        stand_on_a_quarter_or_fall(move, below);
    }
}

}  // namespace pmsim::source
