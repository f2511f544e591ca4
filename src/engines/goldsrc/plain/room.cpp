#include "engines/goldsrc/plain/room.hpp"

namespace pmsim::goldsrc {
namespace {

/// More than a check for the ground reaches, with any rounding.
constexpr float slab_depth = ground_reach + 0.5F;
/// Farther out, rounding could be as much as the allowances here.
constexpr float farthest_room = 1 << 16;

Box between_heights(Box box, float low, float high) {
    box.mins.z = low;
    box.maxs.z = high;
    return box;
}

Box column_at(const Vec3& point, const Box& slab) { return between_heights({point, point}, slab.mins.z, slab.maxs.z); }

template <class Item>
bool keep_clear_of(NearbyHulls<Item>& nearby, const Vec3& point, Box& region) {
    if (!nearby.exists()) return true;
    nearby.along(to_lanes(region));
    return nearby.narrow_to_open(point, region);
}

/// A liquid is felt for at the feet.
bool keep_dry(NearbyHulls<Liquid>& liquids, Hull hull, const Vec3& origin, Box& space) {
    if (!liquids.exists()) return true;
    const Vec3 drop{0, 0, half_extents(hull).z - 1};
    const Vec3 allowance{0, 0, 1.0F / 64};
    Box dry = grown(shifted(space, -drop), allowance * 2);
    if (!keep_clear_of(liquids, origin - drop, dry)) return false;
    space = shared_part(space, grown(shifted(dry, drop), -allowance));
    return true;
}

/// Looks for one whose top is the room's bottom, and the only plane that a check for the ground crosses there.
void find_floor(NearbyHulls<Solid>& solids, const Vec3& origin, const Vec3& probe, FoundRoom& found) {
    Room<float>& room = found.room;
    const Box known = solids.covered();
    const float depth = half_extents(solids.hull()).z;
    if (room.bottom - depth < known.mins.z || room.bottom + slab_depth > known.maxs.z) return;

    Box slab = between_heights(room.space, room.bottom - slab_depth, room.bottom + slab_depth);
    const Box column = column_at(origin, slab);
    const NearbyHulls<Solid>::Entry* floor = nullptr;
    for (const auto& entry : solids.at(to_lanes(origin))) {
        if (!touches(entry.reach, to_lanes(slab))) continue;
        if (any(entry.origin != 0)) return;
        const std::optional<Contents> under = narrow_to_leaf(solids.tree(entry), column, slab, room.bottom);
        if (under != Contents::solid && under != Contents::empty) return;
        if (under == Contents::solid && floor == nullptr) floor = &entry;
    }
    if (floor == nullptr || floor->item->conveyor || has_bevels(floor->item->shape)) return;
    room.space = between_heights(slab, room.space.mins.z, room.space.maxs.z);
    room.has_floor = 1;
    found.floor = floor->slot;

    Box footing = between_heights(known, room.bottom - depth, room.bottom - depth + slab_depth);
    const Box core = column_at(probe, footing);
    if (holds(known, core.mins) && narrow_to_leaf(solids.tree(*floor), core, footing) == Contents::solid)
        room.footing = footing;
}

}  // namespace

[[gnu::noinline]] FoundRoom find_room(StillWorld& still, Hull hull, const Vec3& origin, const Vec3& probe) {
    if (!(largest_magnitude(origin) < farthest_room)) return {};
    NearbyHulls<Solid>& solids = still.solids(hull);
    solids.at(to_lanes(origin));
    FoundRoom found;
    Box& space = found.room.space;
    space = solids.covered();
    if (!solids.narrow_to_open(origin, space)) return {};
    found.room.bottom = space.mins.z;
    find_floor(solids, origin, probe, found);
    solids.set_clearing(space);
    if (found.floor) still.set_level_floor({to_lanes(space), to_lanes(found.room.footing), hull, found.floor});
    const bool is_open = keep_clear_of(still.ladders(hull), origin, space) &&
                         keep_clear_of(still.triggers(hull), origin, space) &&
                         keep_dry(still.liquids(), hull, origin, space);
    return is_open && holds(space, origin) ? found : FoundRoom{};
}

}  // namespace pmsim::goldsrc
