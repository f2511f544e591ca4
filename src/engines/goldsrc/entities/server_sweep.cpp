#include "engines/goldsrc/entities/server_sweep.hpp"

#include <algorithm>
#include <utility>

namespace pmsim::goldsrc {
namespace {

StillWorld& scenery_for(Scene& scene, const Traveller& traveller) {
    return traveller.asker == Asker::player ? scene.players_scenery : scene.scenery_for(traveller.self);
}

PlacedModel model_of_player(const Scene& scene) {
    return {nullptr, Body::of(hull_of(scene.player)).bounds, scene.player.origin};
}

ServerTrace traced(const HullSweep& sweep, Slot<Solid> solid, const Vec3& from, const Vec3& to) {
    const Vec3 end =
        sweep.fraction == 1 ? to : to_vector(Sse::server_cut(to_lanes(from), to_lanes(to), sweep.fraction));
    return {sweep, end, sweep.started_solid || sweep.fraction < 1, solid};
}

/// Sweeps the still solids of one owner as one model.
ServerTrace sweep_still(StillWorld& still, Owner owner, const Body& body, const Vec3& from, const Vec3& to) {
    const Lanes start = to_lanes(from - body.offset);
    const Lanes end = to_lanes(to - body.offset);
    const LaneBox path = spanning(start, end);
    NearbyHulls<Solid>& nearby = still.solids(body.hull);
    JoinedProbe joined;
    Slot<Solid> struck;
    for (const auto& entry : nearby.along(path)) {
        if (entry.item->owner != owner || !touches(entry.reach, path)) continue;
        const float before = joined.result().fraction;
        joined.add<Sse>(nearby.tree(entry), entry.item->model ? nullptr : entry.item, body.hull, start, end);
        if (!struck || joined.result().fraction < before) struck = entry.slot;
    }
    return traced(joined.result(), struck, from, to);
}

}  // namespace

ServerTrace server_sweep(Scene& scene, const Traveller& traveller, const Vec3& from, const Vec3& to,
                         EntitySlot ignored) {
    StillWorld& still = scenery_for(scene, traveller);
    const Body& body = traveller.body;
    ServerTrace best = sweep_still(still, Owner::map_world, body, from, to);
    if (best.fraction == 0) return best;

    // The rest are swept only as far as the world lets the body go.
    const float world_fraction = std::exchange(best.fraction, 1.0F);
    const Vec3 end = best.end;
    const Box span = spanning(from, end);
    const LaneBox path = to_lanes(grown(Box{span.mins + body.bounds.mins, span.maxs + body.bounds.maxs}, {1, 1, 1}));
    const auto consider = [&](const ServerTrace& trace) {
        if (!best.all_solid && (trace.started_solid || trace.fraction < best.fraction)) best = trace;
    };
    const auto sweep_model = [&](const PlacedModel& model, Slot<Solid> solid) {
        consider(traced(scene.moving().tracer().probe<Sse>(model, body, from, end), solid, from, end));
    };

    bool is_player_due = traveller.meets_player && touches(to_lanes(scene.player_box()), path);
    const TreeKey player_key{
        is_player_due ? cell_of(scene.player_box(), scene.table().list().world_bounds()) : std::uint8_t{},
        scene.server.player_stamp};
    for (const Neighbour& solid : scene.moving().along(traveller.asker, Presence::solid, path)) {
        if (player_key < solid.key && std::exchange(is_player_due, false)) sweep_model(model_of_player(scene), {});
        if (solid.slot != traveller.self && solid.slot != ignored && touches(solid.box, path))
            sweep_model(solid.model, slot_as<Solid>(solid.slot));
    }
    if (is_player_due) sweep_model(model_of_player(scene), {});
    if (traveller.meets_own_shapes) consider(sweep_still(still, Owner::scenario, body, from, end));
    best.fraction *= world_fraction;
    return best;
}

bool is_embedded(Scene& scene, const Traveller& traveller, const Vec3& origin) {
    const Body& body = traveller.body;
    if (scenery_for(scene, traveller).solid_at(body.hull, origin - body.offset)) return true;
    ModelTracer& tracer = scene.moving().tracer();
    if (traveller.meets_player && tracer.holds(model_of_player(scene), body, origin)) return true;
    const LaneBox box = to_lanes(box_around(body.bounds, origin));
    return std::ranges::any_of(
        scene.moving().along(traveller.asker, Presence::solid, box), [&](const Neighbour& solid) {
            return solid.slot != traveller.self && touches(solid.box, box) && tracer.holds(solid.model, body, origin);
        });
}

}  // namespace pmsim::goldsrc
