#include "engines/goldsrc/entities/carrying.hpp"

#include "engines/goldsrc/entities/server_sweep.hpp"
#include "engines/goldsrc/entities/touching.hpp"

namespace pmsim::goldsrc {
namespace {

/// By more than just touching.
bool overlaps(const Box& a, const Box& b) {
    return a.mins.x < b.maxs.x && a.maxs.x > b.mins.x && a.mins.y < b.maxs.y && a.maxs.y > b.mins.y &&
           a.mins.z < b.maxs.z && a.maxs.z > b.mins.z;
}

}  // namespace

Vec3 Load::displacement_at(const Vec3& point) const {
    if (!carriage_.turn) return carriage_.shift;
    const Vec3 arm = point - mover_.origin;
    return Basis::of(carriage_.turn->angles_after).outward(Basis::of(carriage_.turn->angles_before).inward(arm)) - arm;
}

std::optional<Blocker> Load::carry() {
    scene_.server.carried_crates.clear();
    if (scene_.has_player && !carry_player()) return Blocker::player;
    for (const EntitySlot crate : scene_.table().list().crates()) {
        if (!carry_crate(crate)) return Blocker::crate;
    }
    if (player_from_ && scene_.player.origin != *player_from_) scene_.events.add(Event::carried);
    return std::nullopt;
}

bool Load::carry_player() {
    Player& player = scene_.player;
    const Traveller traveller = Traveller::player(scene_);
    const bool rides = player.grounded && entity_in(player.ground) == mover_.slot;
    if (!rides && !(overlaps(scene_.player_box(), carriage_.reach) && is_embedded(scene_, traveller, player.origin)))
        return true;
    scene_.tell([&] { return title_of(mover_) + (rides ? " carries" : " pushes") + " the player"; });
    if (player.mode != Mode::walk) player.grounded = false;

    const Vec3 from = player_from_.emplace(player.origin);
    const ServerTrace trace = server_sweep(scene_, traveller, from, from + displacement_at(from), mover_.slot);
    if (trace.fraction != 0) player.origin = trace.end;
    scene_.file_player();
    scene_.note("carried");
    walk_triggers(scene_);
    if (trace.has_hit) scene_.set_now_to_server_time();
    if (trace.has_hit && entity_in(trace.solid)) touch(scene_, entity_in(trace.solid));
    if (carriage_.turn) {
        scene_.server.owed_turn += carriage_.turn->yaw;
        scene_.view_fix = Scene::ViewFix::turn;
    }
    if (player.gibbed || !is_embedded(scene_, traveller, player.origin)) return true;

    scene_.tell([&] { return "the player blocks " + title_of(mover_); });
    scene_.events.add(Event::blocked);
    player.origin = from;
    walk_triggers(scene_);
    return false;
}

bool Load::carry_crate(EntitySlot slot) {
    const Entity& seen = scene_.table()[slot];
    const auto* state = std::get_if<CrateState>(&seen.details);
    if (state == nullptr || seen.is_free) return true;
    const bool rides = state->grounded && entity_in(state->ground) == mover_.slot;
    if (!rides && !overlaps(seen.box, carriage_.reach)) return true;
    const Traveller traveller = Traveller::crate(scene_, seen);
    if (!rides && !is_embedded(scene_, traveller, seen.origin)) return true;

    Entity& crate = scene_.table().stir(slot);
    std::get<CrateState>(crate.details).grounded = false;
    const Vec3 from = scene_.server.carried_crates.emplace_back(slot, crate.origin).second;
    const ServerTrace trace =
        server_sweep(scene_, traveller, from, from + displacement_at(centre_of(crate.box)), mover_.slot);
    scene_.moving().place(crate, trace.fraction != 0 ? trace.end : from);
    walk_triggers(scene_, crate);
    if (trace.has_hit) {
        scene_.set_now_to_server_time();
        crates::collide(scene_, crate, trace.solid);
    }
    if (!crate.is_solid() || !is_embedded(scene_, traveller, crate.origin)) return true;

    scene_.tell([&] { return title_of(crate) + " blocks " + title_of(mover_); });
    scene_.moving().place(crate, from);
    walk_triggers(scene_, crate);
    return false;
}

void Load::put_back() {
    if (player_from_) {
        scene_.player.origin = *player_from_;
        scene_.file_player();
        if (carriage_.turn) scene_.server.owed_turn = 0;
        scene_.note("blocked");
    }
    for (const auto& [slot, from] : scene_.server.carried_crates)
        scene_.moving().place(scene_.table().stir(slot), from);
}

}  // namespace pmsim::goldsrc
