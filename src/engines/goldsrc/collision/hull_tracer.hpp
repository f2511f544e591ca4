#pragma once

#include <array>
#include <optional>

#include "engines/goldsrc/collision/last_answer.hpp"
#include "engines/goldsrc/collision/nearby_hulls.hpp"
#include "world/world.hpp"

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

struct Immersion {
    LiquidSample at_feet;
    std::uint8_t level = 0;  ///< How many of the feet, the waist and the eyes are in a liquid, counting up.
};

/// GoldSrc's questions of a whole world. One belongs to each run, since it remembers what is near the player.
class HullTracer {
public:
    explicit HullTracer(const World& world);

    HullTrace sweep(Hull hull, const Vec3& from, const Vec3& to) {
        NearbyHulls<Solid>& nearby = solids(hull);
        if (nearby.is_clear(spanning(to_lanes(from), to_lanes(to)))) return {.end = to};
        return sweep(nearby, to_lanes(from), to_lanes(to));
    }

    /// The sweep from `origin` to 2 units below it, valid until the next call.
    const HullTrace& ground_below(Hull hull, const Vec3& origin) {
        return ground_.answer(to_lanes(origin), static_cast<float>(hull),
                              [&] { return sweep(hull, origin, {origin.x, origin.y, origin.z - 2}); });
    }

    bool is_blocked(Hull hull, const Vec3& origin) { return solids(hull).first_holding(to_lanes(origin)) != nullptr; }

    /// Whether a point's contents are solid. A compiled map's entities do not count.
    bool is_solid(const Vec3& point) { return is_solid(to_lanes(point)); }

    /// `kind` is empty unless the point is in a liquid.
    LiquidSample liquid_at(const Vec3& point) { return liquid_at(to_lanes(point)); }

    /// `feet` and `eyes` are heights over the waist's x and y.
    Immersion immersion(const Vec3& waist, float feet, float eyes) {
        if (!liquids_.exists()) return {};
        return immersion_.answer(to_lanes(waist, feet), eyes, [&] { return immerse(to_lanes(waist), feet, eyes); });
    }

    /// The first that the hull overlaps, or null.
    const Ladder* ladder_at(Hull hull, const Vec3& origin) {
        if (!ladders_.front().exists()) return nullptr;
        return ladders_[static_cast<std::size_t>(hull)].first_holding(to_lanes(origin));
    }

    /// The first after `after` (or the first of all) that the hull overlaps, or null.
    const Trigger* trigger_at(Hull hull, const Vec3& origin, const Trigger* after) {
        if (!triggers_.front().exists()) return nullptr;
        const auto is_later = [after](const Trigger& trigger) { return after == nullptr || &trigger > after; };
        return triggers_[static_cast<std::size_t>(hull)].first_holding(to_lanes(origin), is_later);
    }

    /// The face of a ladder that a line from `origin` to its centre strikes.
    std::optional<Vec3> ladder_normal(const Ladder& ladder, const Vec3& origin);

private:
    template <class Item>
    using ByHull = std::array<NearbyHulls<Item>, 3>;

    NearbyHulls<Solid>& solids(Hull hull) { return solids_[static_cast<std::size_t>(hull)]; }
    static HullTrace sweep(NearbyHulls<Solid>& nearby, Lanes from, Lanes to);
    bool is_solid(Lanes point);
    LiquidSample liquid_at(Lanes point);
    Immersion immerse(Lanes waist, float feet, float eyes);

    ByHull<Solid> solids_;
    NearbyHulls<Liquid> liquids_;
    ByHull<Ladder> ladders_;
    ByHull<Trigger> triggers_;
    std::vector<HullNode> ladder_nodes_;
    LastAnswer<HullTrace> ground_;
    LastAnswer<Immersion> immersion_;
};

}  // namespace pmsim
