#include "engines/cryengine/move.hpp"

namespace pmsim::cryengine {
namespace {

Vec3d centre_of(const Player& player) { return player.origin + up * (box_of(player.stance).maxs.z / 2); }

}  // namespace

Vec3d gravity_at(const Player& player, Context& context) {
    Vec3d gravity{context.cvars.gravity_x, context.cvars.gravity_y, context.cvars.gravity_z};
    if (const Trigger* zone = context.surroundings.zone_at(Trigger::Kind::gravity, centre_of(player)))
        gravity = zone->gravity ? widen(*zone->gravity) : gravity * zone->scale;
    return gravity * player.gravity_scale;
}

double friction_scale(Move& move) {
    // Maps draw a patch of ice as a thin slab on the floor, which never holds the centre.
    for (const Vec3d& point : {centre_of(move.player), move.player.origin}) {
        if (const Trigger* zone = move.context.surroundings.zone_at(Trigger::Kind::friction, point)) return zone->scale;
    }
    return 1;
}

void use_teleport(Move& move) {
    Player& player = move.player;
    const Trigger* teleport = move.context.surroundings.teleport_at(box_of(player.stance), player.origin);
    if (teleport == nullptr) return;
    player.origin = widen(teleport->destination);
    player.ground = {};
    player.ground_time = 0;
    player.on_ladder = false;
    move.forced_view = teleport->angles;
    move.events.add(Event::teleport);
    note(move, "teleport");
}

}  // namespace pmsim::cryengine
