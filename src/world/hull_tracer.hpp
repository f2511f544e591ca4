#pragma once

#include <array>
#include <optional>

#include "pmsim/world/world.hpp"

#include "world/nearby_hulls.hpp"

namespace pmsim {

struct HullTrace {
    float fraction = 1;
    Vec3 end;
    Vec3 normal;
    bool started_solid = false;
    bool all_solid = false;
    const Solid* solid = nullptr;
};

struct LiquidSample {
    Contents kind = Contents::empty;     ///< Water with a current is plain water here.
    Contents current = Contents::empty;  ///< For `current_direction`.
};

/// GoldSrc's questions of a whole world. One belongs to each run, since it remembers what is near the player.
class HullTracer {
public:
    explicit HullTracer(const World& world);

    HullTrace sweep(Hull hull, const Vec3& from, const Vec3& to);
    bool is_blocked(Hull hull, const Vec3& origin);

    /// Whether a point's contents are solid. A compiled map's entities do not count.
    bool is_solid(const Vec3& point);
    /// `kind` is empty unless the point is in a liquid.
    LiquidSample liquid_at(const Vec3& point);

    /// The first that the hull overlaps, or null.
    const Ladder* ladder_at(Hull hull, const Vec3& origin);
    /// The first after `after` (or the first of all) that the hull overlaps, or null.
    const Trigger* trigger_at(Hull hull, const Vec3& origin, const Trigger* after);

    /// The face of a ladder that a line from `origin` to its centre strikes.
    std::optional<Vec3> ladder_normal(const Ladder& ladder, const Vec3& origin);

private:
    template <class Item>
    using ByHull = std::array<NearbyHulls<Item>, 3>;

    const World* world_;
    ByHull<Solid> solids_;
    NearbyHulls<Liquid> liquids_;
    ByHull<Ladder> ladders_;
    ByHull<Trigger> triggers_;
    std::vector<HullNode> ladder_nodes_;
};

}  // namespace pmsim
