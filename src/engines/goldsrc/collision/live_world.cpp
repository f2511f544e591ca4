#include "engines/goldsrc/collision/live_world.hpp"

#include <algorithm>

namespace pmsim::goldsrc {

EntitySlot LiveWorld::first_holding(Presence presence, Hull hull, Lanes origin) {
    const LaneBox point{origin, origin};
    for (const Neighbour& entity : moving_.along(Asker::player, presence, point)) {
        if (touches(entity.reach, point) && takes_part(entity) &&
            moving_.tracer().holds(entity.model, Body::of(hull), to_vector(origin)))
            return entity.slot;
    }
    return {};
}

[[gnu::noinline]] Slot<Solid> LiveWorld::solid_at(Hull hull, Lanes origin, Slot<Solid> of_still) {
    if (of_still && !is_scenarios(of_still)) return of_still;
    const EntitySlot entity = first_holding(Presence::solid, hull, origin);
    return entity ? slot_as<Solid>(entity) : of_still;
}

[[gnu::noinline]] Slot<Ladder> LiveWorld::ladder_at(Hull hull, Lanes origin, Slot<Ladder> of_still) {
    const EntitySlot entity = first_holding(Presence::ladder, hull, origin);
    return entity ? slot_as<Ladder>(entity) : of_still;
}

[[gnu::noinline]] const Immersion& LiveWorld::immersion(StillWorld& still, LaneBox column, float waist, float eyes,
                                                        const Immersion& of_still) {
    const std::span<const Neighbour> liquids = moving_.along(Asker::player, Presence::liquid, column);
    immersion_ = of_still;
    if (liquids.empty()) return immersion_;
    const auto counts = [&](const Neighbour& liquid) { return takes_part(liquid); };
    const auto liquid_at = [&](Lanes point) { return liquid_among(liquids, counts, moving_, still, point); };
    immersion_ = immersion_by(liquid_at, Lanes{column.mins[0], column.mins[1], waist, 0}, column.mins[2], eyes);
    return immersion_;
}

std::uint32_t LiveWorld::position_in_move(EntitySlot slot) {
    const TreeKey key = moving_.key_of(moving_.table()[slot]);
    const auto count_before = [&](Presence presence) {
        return std::ranges::count_if(moving_.along(Asker::players_cube, presence, cube_),
                                     [&](const Neighbour& entity) { return takes_part(entity) && entity.key < key; });
    };
    return static_cast<std::uint32_t>(count_before(Presence::solid) + count_before(Presence::liquid));
}

EntitySlot LiveWorld::entity_in_move(std::uint32_t position) {
    const std::span<const Neighbour> solids = moving_.along(Asker::players_cube, Presence::solid, cube_);
    const std::span<const Neighbour> liquids = moving_.along(Asker::players_cube, Presence::liquid, cube_);
    auto solid = solids.begin();
    auto liquid = liquids.begin();
    while (solid != solids.end() || liquid != liquids.end()) {
        const bool is_solid_next = liquid == liquids.end() || (solid != solids.end() && solid->key < liquid->key);
        const Neighbour& entity = is_solid_next ? *solid++ : *liquid++;
        if (takes_part(entity) && position-- == 0) return entity.slot;
    }
    return {};
}

}  // namespace pmsim::goldsrc
