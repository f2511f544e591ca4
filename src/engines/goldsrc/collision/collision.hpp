#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <utility>

#include "engines/goldsrc/collision/live_world.hpp"
#include "engines/goldsrc/collision/still_world.hpp"

namespace pmsim::goldsrc {

/// All that the stages ask of the world, answered in the arithmetic `A`. Each run has its own, since it remembers what
/// is near the player, and on a live map holds the entities.
template <class A>
class Collision {
public:
    explicit Collision(std::shared_ptr<const World> world) : world_(std::move(world)), still_(*world_) {
        if (world_->entities) live_.emplace(*world_);
    }

    HullTrace sweep(Hull hull, const Vec3& from, const Vec3& to) {
        return live_ ? live_->sweep<A>(still_, hull, from, to) : still_.sweep<A>(hull, from, to);
    }

    /// The sweep from `origin` to 2 units below it, valid until the next call.
    const HullTrace& ground_below(Hull hull, const Vec3& origin) {
        return live_ ? live_->ground_below<A>(still_, hull, origin) : still_.ground_below<A>(hull, origin);
    }

    /// The first that blocks the origin.
    Slot<Solid> solid_at(Hull hull, const Vec3& origin) {
        return live_ ? live_->solid_at(still_, hull, origin) : still_.solid_at(hull, origin);
    }

    bool is_blocked(Hull hull, const Vec3& origin) { return static_cast<bool>(solid_at(hull, origin)); }

    /// Whether a point's contents are solid. A compiled or live map's entities do not count.
    bool is_solid(const Vec3& point) { return still_.is_solid(to_lanes(point)); }

    /// `feet` and `eyes` are heights over the waist's x and y.
    Immersion immersion(const Vec3& waist, float feet, float eyes) {
        return live_ ? live_->immersion(still_, waist, feet, eyes) : still_.immersion(waist, feet, eyes);
    }

    [[nodiscard]] bool may_have_liquids() const { return live_ || !world_->liquids.empty(); }

    /// The first that the hull overlaps.
    Slot<Ladder> ladder_at(Hull hull, const Vec3& origin) {
        return live_ ? live_->ladder_at(still_, hull, origin) : still_.ladder_at(hull, origin);
    }

    /// The face of a ladder that a line from `origin` to its centre strikes.
    std::optional<Vec3> ladder_normal(Slot<Ladder> ladder, const Vec3& origin) {
        if (live_ && entity_in(ladder)) return live_->ladder_normal<A>(entity_in(ladder), origin);
        return still_.ladder_normal<A>(world_->ladders[ladder], origin);
    }

    [[nodiscard]] std::optional<Vec3> belt_of(Slot<Solid> solid) const {
        const Entity* entity = entity_of(solid);
        return entity != nullptr ? belt_velocity(*entity) : world_->solids[solid].conveyor;
    }

    [[nodiscard]] bool is_crate(Slot<Solid> solid) const {
        const Entity* entity = entity_of(solid);
        return entity != nullptr && entity->kind == EntityClass::crate;
    }

    [[nodiscard]] std::string_view name_of(Slot<Solid> solid) const {
        const EntitySlot entity = entity_in(solid);
        return entity ? std::string_view((*world_->entities)[entity].label) : world_->solids.name_of(solid);
    }

    [[nodiscard]] const World& world() const { return *world_; }
    StillWorld& still() { return still_; }
    /// Null unless the map is live.
    LiveWorld* live() { return live_ ? &*live_ : nullptr; }
    [[nodiscard]] const LiveWorld* live() const { return live_ ? &*live_ : nullptr; }

private:
    [[nodiscard]] const Entity* entity_of(Slot<Solid> solid) const {
        return live_ && entity_in(solid) ? &live_->moving().table()[entity_in(solid)] : nullptr;
    }

    std::shared_ptr<const World> world_;
    StillWorld still_;
    std::optional<LiveWorld> live_;
};

}  // namespace pmsim::goldsrc
