#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <vector>

#include "engines/goldsrc/collision/last_answer.hpp"
#include "engines/goldsrc/collision/level_floor.hpp"
#include "engines/goldsrc/collision/solids_sweep.hpp"

namespace pmsim::goldsrc {

struct LiquidSample {
    Contents kind = Contents::empty;     ///< Water with a current is plain water here.
    Contents current = Contents::empty;  ///< For `current_direction`.
    bool is_scenarios = false;           ///< It comes from one of the scenario's own shapes.
};

struct Immersion {
    LiquidSample at_feet;
    int level = 0;  ///< How many of the feet, the waist and the eyes are in a liquid, counting up.
};

inline Immersion by_parts(const Immersion& immersion) {
    const LiquidSample& feet = immersion.at_feet;
    return {{feet.kind, feet.current, feet.is_scenarios}, immersion.level};
}

/// `feet` and `eyes` are heights over the waist's x and y.
template <class LiquidAt>
Immersion immersion_by(LiquidAt liquid_at, Lanes waist, float feet, float eyes) {
    const auto sample = [&](float z) { return liquid_at(Lanes{waist[0], waist[1], z, 0}); };
    const LiquidSample at_feet = sample(feet);
    if (!is_liquid(at_feet.kind)) return {};
    if (!is_liquid(sample(waist[2]).kind)) return {at_feet, 1};
    return {at_feet, is_liquid(sample(eyes).kind) ? 3 : 2};
}

/// The part of a world that never moves, and so the only part whose answers may be remembered. It is all cache: no
/// answer depends on what was asked before, as long as every question is in the planner's arithmetic, `Sse`, or in
/// one other.
class StillWorld {
public:
    explicit StillWorld(const World& world);

    template <class A>
    HullTrace sweep(Hull hull, const Vec3& from, const Vec3& to) {
        NearbyHulls<Solid>& nearby = solids(hull);
        if (nearby.is_clear(spanning(to_lanes(from), to_lanes(to)))) return {.end = by_parts(to)};
        return by_parts(sweep_solids<A>(nearby, to_lanes(from), to_lanes(to)));
    }

    template <class A>
    const HullTrace& ground_below(Hull hull, const Vec3& origin) {
        return ground_[std::is_same_v<A, Sse> ? 0 : 1].answer(to_lanes(origin), static_cast<float>(hull), [&] {
            const Vec3 below{origin.x, origin.y, origin.z - ground_reach};
            if (std::is_same_v<A, Sse> && is_over_level_floor(hull, origin) && below.z < floor_.above.mins[2]) {
                const auto [fraction, end] = descend_to_floor(origin, floor_.above.mins[2]);
                return HullTrace{fraction, by_parts(end), {0, 0, 1}, false, false, floor_.solid};
            }
            return sweep<A>(hull, origin, below);
        });
    }

    void set_level_floor(const LevelFloor& floor) { floor_ = floor; }
    /// True only if a solid holds the origin. It is a quick test, which misses most that are held.
    [[nodiscard]] bool is_in_level_floor(Hull hull, const Vec3& origin) const {
        return hull == floor_.hull && encloses(floor_.footing, {to_lanes(origin), to_lanes(origin)});
    }

    NearbyHulls<Solid>& solids(Hull hull) { return solids_[static_cast<std::size_t>(hull)]; }
    NearbyHulls<Liquid>& liquids() { return liquids_; }
    NearbyHulls<Ladder>& ladders(Hull hull) { return ladders_[static_cast<std::size_t>(hull)]; }
    NearbyHulls<Trigger>& triggers(Hull hull) { return triggers_[static_cast<std::size_t>(hull)]; }

    Slot<Solid> solid_at(Hull hull, const Vec3& origin) {
        // The last check for the ground, if it was from here, would have shown a start inside any solid that it tried.
        // It tried all of them, unless one stopped it at once.
        const HullTrace* below = ground_.front().known(to_lanes(origin), static_cast<float>(hull));
        if (below != nullptr && below->fraction > 0) return {};
        const Slot<Solid> cleared = below != nullptr && !below->started_solid ? below->solid : Slot<Solid>();
        return solids(hull).first_holding_after(to_lanes(origin), cleared);
    }

    bool is_solid(Lanes point);
    /// `kind` is empty unless the point is in a liquid.
    LiquidSample liquid_at(Lanes point);

    /// Valid until the next call.
    const Immersion& immersion(const Vec3& waist, float feet, float eyes) {
        static constexpr Immersion dry;
        const Lanes at_feet{waist.x, waist.y, feet, 0};
        if (!liquids_.exists() || liquids_.is_clear({at_feet, at_feet})) return dry;
        return immersion_.answer(to_lanes(waist, feet), eyes, [&] { return immerse(to_lanes(waist), feet, eyes); });
    }

    Slot<Ladder> ladder_at(Hull hull, const Vec3& origin) {
        if (!ladders_.front().exists()) return {};
        return ladders_[static_cast<std::size_t>(hull)].first_holding(to_lanes(origin));
    }

    Slot<Trigger> trigger_at(Hull hull, const Vec3& origin, Slot<Trigger> after) {
        if (!triggers_.front().exists()) return {};
        return triggers(hull).first_holding_after(to_lanes(origin), after);
    }

    template <class A>
    [[gnu::noinline]] std::optional<Vec3> ladder_normal(const Ladder& ladder, const Vec3& origin) {
        constexpr Vec3 one{1, 1, 1};
        const Box bounds = grown(narrow(ladder.shape.bounds), one);
        // The game forgets a model's own origin when it finds the centre.
        const Vec3 centre = centre_of(bounds);
        const Vec3 shift = ladder.model ? ladder.model->origin : Vec3{};
        ladder_nodes_.clear();
        const HullLink root = append_hull(ladder, Hull::point, Vicinity().move_to(origin, centre, one), ladder_nodes_);
        return impact_normal(
            probe_hull<A>({ladder_nodes_.data(), root}, to_lanes(origin - shift), to_lanes(centre - shift)));
    }

    /// What a plain frame reads, which lies all over this object, and then the lists that it points to.
    void prefetch_state(Hull hull) const {
        prefetch(solids_[static_cast<std::size_t>(hull)], ground_.front());
        liquids_.prefetch_clearing();
        ladders_.front().prefetch_clearing();
        triggers_.front().prefetch_clearing();
    }
    void prefetch_lists(Hull hull) const {
        const auto place = static_cast<std::size_t>(hull);
        solids_[place].prefetch_lists();
        if (liquids_.exists()) prefetch(liquids_, immersion_);
        if (ladders_.front().exists()) ladders_[place].prefetch_clearing();
        if (triggers_.front().exists()) triggers_[place].prefetch_clearing();
    }

private:
    template <class Item>
    using ByHull = std::array<NearbyHulls<Item>, hull_count>;

    [[nodiscard]] bool is_over_level_floor(Hull hull, const Vec3& origin) const {
        return hull == floor_.hull && encloses(floor_.above, {to_lanes(origin), to_lanes(origin)});
    }

    Immersion immerse(Lanes waist, float feet, float eyes);

    ByHull<Solid> solids_;
    NearbyHulls<Liquid> liquids_;
    ByHull<Ladder> ladders_;
    ByHull<Trigger> triggers_;
    std::vector<HullNode> ladder_nodes_;
    std::array<LastAnswer<HullTrace>, 2> ground_;
    LastAnswer<Immersion> immersion_;
    LevelFloor floor_;
};

}  // namespace pmsim::goldsrc
