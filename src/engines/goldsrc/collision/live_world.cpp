#include "engines/goldsrc/collision/live_world.hpp"

#include <algorithm>

namespace pmsim::goldsrc {

inline EntitySlot LiveWorld::first_holding(std::vector<Neighbour> Neighbours::* list, Hull hull, const Vec3& origin) {
    const LaneBox point{to_lanes(origin), to_lanes(origin)};
    for (const Neighbour& entity : moving_.around(Asker::player, point).*list) {
        if (touches(entity.reach, point) && takes_part(entity) &&
            moving_.tracer().holds(entity.model, Body::of(hull), origin))
            return entity.slot;
    }
    return {};
}

[[gnu::noinline]] Slot<Solid> LiveWorld::solid_at(StillWorld& still, Hull hull, const Vec3& origin) {
    const Slot<Solid> of_still = still.solid_at(hull, origin);
    if (of_still && !is_scenarios(of_still)) return of_still;
    const EntitySlot entity = first_holding(&Neighbours::solids, hull, origin);
    return entity ? slot_as<Solid>(entity) : of_still;
}

[[gnu::noinline]] Slot<Ladder> LiveWorld::ladder_at(StillWorld& still, Hull hull, const Vec3& origin) {
    const EntitySlot entity = first_holding(&Neighbours::ladders, hull, origin);
    return entity ? slot_as<Ladder>(entity) : still.ladder_at(hull, origin);
}

[[gnu::noinline]] Immersion LiveWorld::immersion(StillWorld& still, const Vec3& waist, float feet, float eyes) {
    const LaneBox column =
        spanning(to_lanes(Vec3{waist.x, waist.y, feet}), to_lanes(Vec3{waist.x, waist.y, std::max(waist.z, eyes)}));
    const std::vector<Neighbour>& liquids = moving_.around(Asker::player, column).liquids;
    if (std::ranges::none_of(liquids, [&](const Neighbour& liquid) { return touches(liquid.reach, column); }))
        return still.immersion(waist, feet, eyes);
    const auto counts = [&](const Neighbour& liquid) { return takes_part(liquid); };
    const auto liquid_at = [&](Lanes point) { return liquid_among(liquids, counts, moving_, still, point); };
    return immersion_by(liquid_at, to_lanes(waist), feet, eyes);
}

std::uint32_t LiveWorld::position_in_move(EntitySlot slot) {
    const TreeKey key = moving_.key_of(moving_.table()[slot]);
    const auto is_before = [&](const Neighbour& entity) { return takes_part(entity) && entity.key < key; };
    const Neighbours& near = moving_.around(Asker::players_cube, cube_);
    return static_cast<std::uint32_t>(std::ranges::count_if(near.solids, is_before) +
                                      std::ranges::count_if(near.liquids, is_before));
}

EntitySlot LiveWorld::entity_in_move(std::uint32_t position) {
    const Neighbours& near = moving_.around(Asker::players_cube, cube_);
    auto solid = near.solids.begin();
    auto liquid = near.liquids.begin();
    while (solid != near.solids.end() || liquid != near.liquids.end()) {
        const bool is_solid_next =
            liquid == near.liquids.end() || (solid != near.solids.end() && solid->key < liquid->key);
        const Neighbour& entity = is_solid_next ? *solid++ : *liquid++;
        if (takes_part(entity) && position-- == 0) return entity.slot;
    }
    return {};
}

}  // namespace pmsim::goldsrc
