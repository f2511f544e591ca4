#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <utility>

#include "engines/goldsrc/collision/still_world.hpp"

namespace pmsim::goldsrc {

/// All that the stages ask of the world, answered in the arithmetic `A`. Each run has its own, since it remembers what
/// is near the player.
template <class A>
class Collision {
public:
    explicit Collision(std::shared_ptr<const World> world) : world_(std::move(world)), still_(*world_) {}

    HullTrace sweep(Hull hull, const Vec3& from, const Vec3& to) { return still_.sweep<A>(hull, from, to); }
    /// The sweep from `origin` to 2 units below it, valid until the next call.
    const HullTrace& ground_below(Hull hull, const Vec3& origin) { return still_.ground_below<A>(hull, origin); }
    bool is_blocked(Hull hull, const Vec3& origin) { return static_cast<bool>(still_.solid_at(hull, origin)); }
    /// Whether a point's contents are solid. A compiled map's entities do not count.
    bool is_solid(const Vec3& point) { return still_.is_solid(to_lanes(point)); }

    /// `feet` and `eyes` are heights over the waist's x and y.
    Immersion immersion(const Vec3& waist, float feet, float eyes) { return still_.immersion(waist, feet, eyes); }
    [[nodiscard]] bool has_liquids() const { return !world_->liquids.empty(); }

    /// The first that the hull overlaps.
    Slot<Ladder> ladder_at(Hull hull, const Vec3& origin) { return still_.ladder_at(hull, origin); }
    /// The face of a ladder that a line from `origin` to its centre strikes.
    std::optional<Vec3> ladder_normal(Slot<Ladder> ladder, const Vec3& origin) {
        return still_.ladder_normal<A>(world_->ladders[ladder], origin);
    }

    /// The first later than `after` that the hull overlaps.
    Slot<Trigger> trigger_at(Hull hull, const Vec3& origin, Slot<Trigger> after) {
        return still_.trigger_at(hull, origin, after);
    }

    [[nodiscard]] const Trigger& trigger(Slot<Trigger> slot) const { return world_->triggers[slot]; }
    [[nodiscard]] const std::optional<Vec3>& belt_of(Slot<Solid> solid) const { return world_->solids[solid].conveyor; }
    [[nodiscard]] std::string_view name_of(Slot<Solid> solid) const { return world_->solids.name_of(solid); }

private:
    std::shared_ptr<const World> world_;
    StillWorld still_;
};

}  // namespace pmsim::goldsrc
