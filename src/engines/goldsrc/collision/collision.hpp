#pragma once

#include <optional>
#include <string_view>

#include "engines/goldsrc/collision/live_world.hpp"
#include "engines/goldsrc/collision/still_world.hpp"

namespace pmsim::goldsrc {

/// Empty for none.
inline std::string_view solid_name(const World& world, Slot<Solid> solid) {
    const EntitySlot entity = entity_in(solid);
    return entity ? std::string_view((*world.entities)[entity].label) : world.solids.name_of(solid);
}

/// All that the stages ask of the world, answered in the arithmetic `A`. It only refers to a run's caches and entities.
template <class A>
class Collision {
public:
    /// `live` is null unless the map is live. Where the compiler can see that, all that concerns entities drops out.
    Collision(const World& world, StillWorld& still, LiveWorld* live) : world_(world), still_(still), live_(live) {}

    HullTrace sweep(Hull hull, const Vec3& from, const Vec3& to) {
        const HullTrace trace = still_.sweep<A>(hull, from, to);
        if (!may_meet(Presence::solid, from, to)) return by_parts(trace);
        return by_parts(live_->sweep<A>(hull, to_lanes(from), to_lanes(to), by_parts(trace)));
    }

    /// The sweep from `origin` to 2 units below it, valid until the next sweep.
    const HullTrace& ground_below(Hull hull, const Vec3& origin) {
        const HullTrace& trace = still_.ground_below<A>(hull, origin);
        const Vec3 below{origin.x, origin.y, origin.z - ground_reach};
        return may_meet(Presence::solid, origin, below)
                   ? live_->sweep<A>(hull, to_lanes(origin), to_lanes(below), trace)
                   : trace;
    }

    /// The first that blocks the origin.
    Slot<Solid> solid_at(Hull hull, const Vec3& origin) {
        const Slot<Solid> solid = still_.solid_at(hull, origin);
        return may_meet(Presence::solid, origin, origin) ? live_->solid_at(hull, to_lanes(origin), solid) : solid;
    }

    bool is_blocked(Hull hull, const Vec3& origin) {
        return still_.is_in_level_floor(hull, origin) || solid_at(hull, origin);
    }

    /// Whether a point's contents are solid. A compiled or live map's entities do not count.
    bool is_solid(const Vec3& point) { return still_.is_solid(to_lanes(point)); }

    /// `feet` and `eyes` are heights over the waist's x and y. It is valid until the next call.
    const Immersion& immersion(const Vec3& waist, float feet, float eyes) {
        const Immersion& immersion = still_.immersion(waist, feet, eyes);
        if (live_ == nullptr) return immersion;
        const LaneBox column{Lanes{waist.x, waist.y, feet, 0}, Lanes{waist.x, waist.y, std::max(waist.z, eyes), 0}};
        return live_->is_clear(Presence::liquid, column) ? immersion
                                                         : live_->immersion(still_, column, waist.z, eyes, immersion);
    }

    [[nodiscard]] bool may_have_liquids() const { return live_ != nullptr || !world_.liquids.empty(); }

    /// The first that the hull overlaps.
    Slot<Ladder> ladder_at(Hull hull, const Vec3& origin) {
        const Slot<Ladder> ladder = still_.ladder_at(hull, origin);
        return may_meet(Presence::ladder, origin, origin) ? live_->ladder_at(hull, to_lanes(origin), ladder) : ladder;
    }

    /// The face of a ladder that a line from `origin` to its centre strikes.
    std::optional<Vec3> ladder_normal(Slot<Ladder> ladder, const Vec3& origin) {
        if (live_ != nullptr && entity_in(ladder)) return live_->ladder_normal<A>(entity_in(ladder), origin);
        return still_.ladder_normal<A>(world_.ladders[ladder], origin);
    }

    [[nodiscard]] std::optional<Vec3> belt_of(Slot<Solid> solid) const {
        const Entity* entity = entity_of(solid);
        return entity != nullptr ? belt_velocity(*entity) : world_.solids[solid].conveyor;
    }

    [[nodiscard]] bool is_crate(Slot<Solid> solid) const {
        const Entity* entity = entity_of(solid);
        return entity != nullptr && entity->kind == EntityClass::crate;
    }

    [[nodiscard]] std::string_view name_of(Slot<Solid> solid) const { return solid_name(world_, solid); }
    [[nodiscard]] EntitySlot entity_named_by(Slot<Solid> solid) const {
        return live_ != nullptr ? entity_in(solid) : EntitySlot();
    }

    [[nodiscard]] const World& world() const { return world_; }
    StillWorld& still() { return still_; }

private:
    [[nodiscard]] bool may_meet(Presence presence, const Vec3& from, const Vec3& to) const {
        return live_ != nullptr && !live_->is_clear(presence, spanning(to_lanes(from), to_lanes(to)));
    }

    [[nodiscard]] const Entity* entity_of(Slot<Solid> solid) const {
        return entity_named_by(solid) ? &live_->moving().table()[entity_in(solid)] : nullptr;
    }

    const World& world_;
    StillWorld& still_;
    LiveWorld* live_;
};

}  // namespace pmsim::goldsrc
