#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "engines/source/collision/nearby_terrain.hpp"
#include "engines/source/collision/trace.hpp"
#include "world/nearby_planes.hpp"
#include "world/world.hpp"

namespace pmsim::source {

template <class Item>
using Nearby = NearbyPlanes<Item, float, FourPlanes>;

/// All that the stages ask of the world. Each run has its own, since it remembers what is near the player. A box is
/// measured from its origin.
class Collision {
public:
    explicit Collision(std::shared_ptr<const World> world);

    Trace sweep(const Box& box, const Vec3& from, const Vec3& to);
    /// True only if no sweep of this box, or of a part of it, can hit anything on the way. It is much quicker than one.
    bool is_clear_of_solids(const Box& box, const Vec3& from, const Vec3& to);
    bool is_clear_of_ladders(const Box& box, const Vec3& from, const Vec3& to);
    /// Touching counts.
    bool is_blocked(const Box& box, const Vec3& origin);
    /// Solid in a brush, though not in a ladder; else those of the first liquid there.
    Contents contents(const Vec3& point);
    /// Those that the box overlaps, in order, with one brush for each trigger. Valid until the next call.
    std::span<const Slot<Trigger>> triggers_at(const Box& box, const Vec3& origin);

    [[nodiscard]] bool has_liquids() const { return !world_->liquids.empty(); }
    [[nodiscard]] bool has_ladders() const { return !world_->ladders.empty(); }
    [[nodiscard]] bool has_triggers() const { return !world_->triggers.empty(); }
    [[nodiscard]] const Trigger& trigger(Slot<Trigger> slot) const { return world_->triggers[slot]; }
    [[nodiscard]] std::optional<Vec3> belt_of(const Obstacle& ground) const {
        return ground.brush ? world_->solids[ground.brush].conveyor : std::nullopt;
    }
    [[nodiscard]] std::string_view name_of(const Obstacle& obstacle) const { return obstacle.name_in(*world_); }

    void prefetch_lists() const { brushes_.prefetch_lists(); }

private:
    std::shared_ptr<const World> world_;
    Nearby<Solid> brushes_;
    Nearby<Ladder> ladders_;
    NearbyTerrain terrain_;
    Nearby<Liquid> liquids_;
    Nearby<Trigger> triggers_;
    std::vector<Slot<Trigger>> touched_;
};

}  // namespace pmsim::source
