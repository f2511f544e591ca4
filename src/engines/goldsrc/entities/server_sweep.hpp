#pragma once

#include "engines/goldsrc/entities/scene.hpp"

// The sweep by which movers carry, crates slide and items drop. It is not the player's own, and rounds differently.
namespace pmsim::goldsrc {

/// Something that the server sweeps.
struct Traveller {
    static Traveller player(const Scene& scene) { return {Body::of(hull_of(scene.player)), {}, Asker::player}; }
    static Traveller crate(const Scene& scene, const Entity& crate) {
        return {Body::of(crate.bounds), crate.slot, Asker::others, scene.has_player && !scene.player.gibbed};
    }

    Body body;
    EntitySlot self;
    Asker asker = Asker::others;
    bool meets_player = false;
    bool meets_own_shapes = true;
};

struct ServerTrace : HullSweep {
    Vec3 end;
    bool has_hit = false;
    Slot<Solid> solid;  ///< None if what it hit is the player.
};

/// It passes through `ignored`.
ServerTrace server_sweep(Scene& scene, const Traveller& traveller, const Vec3& from, const Vec3& to,
                         EntitySlot ignored = {});
bool is_embedded(Scene& scene, const Traveller& traveller, const Vec3& origin);

}  // namespace pmsim::goldsrc
