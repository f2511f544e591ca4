#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "engines/goldsrc/collision/moving_world.hpp"
#include "engines/goldsrc/collision/still_world.hpp"

namespace pmsim::goldsrc {

/// The liquid at a point. An entity names it, but only the map's world gives it a current there.
template <class Counts>
LiquidSample liquid_among(std::span<const Neighbour> liquids, Counts counts, MovingWorld& moving, StillWorld& still,
                          Lanes point) {
    const LiquidSample of_world = still.liquid_at(point);
    for (const Neighbour& liquid : liquids) {
        if (!touches(liquid.reach, {point, point}) || !counts(liquid)) continue;
        if (moving.tracer().contents(liquid.model, Body::of(Hull::point), to_vector(point)) == Contents::empty)
            continue;
        const int skin = std::max(moving.table()[liquid.slot].keys->skin, static_cast<int>(Contents::translucent));
        const auto kind = static_cast<Contents>(skin);
        if (!is_liquid(kind) || still.is_solid(point)) return {};
        return {kind, of_world.is_scenarios ? Contents::empty : of_world.current};
    }
    return of_world;
}

/// The player's questions on a live map. The entities come after the map's world and before the scenario's own shapes.
/// The functions are kept out of line, so that a still world's step is no larger for them.
class LiveWorld {
public:
    explicit LiveWorld(const World& world) : world_(&world), moving_(*world.entities) {}

    MovingWorld& moving() { return moving_; }
    [[nodiscard]] const MovingWorld& moving() const { return moving_; }

    /// Until `end_move`, only the entities whose box meets a cube about this origin take part.
    void begin_move(const Vec3& origin) { cube_ = to_lanes(grown(Box{origin, origin}, {256, 256, 256})); }
    void end_move() { cube_ = everywhere; }

    /// True only if no such entity is near the path, so that the still world's answer stands.
    [[nodiscard]] bool is_clear(Presence presence, const LaneBox& path) const {
        return moving_.is_clear(Asker::player, presence, path);
    }

    // Each of these is given the still world's answer.

    /// Valid until the next call.
    template <class A>
    [[gnu::noinline]] const HullTrace& sweep(Hull hull, Lanes from, Lanes to, HullTrace of_still) {
        const LaneBox path = spanning(from, to);
        best_ = of_still;
        for (const Neighbour& solid : moving_.along(Asker::player, Presence::solid, path)) {
            if (touches(solid.reach, path) && takes_part(solid)) strike<A>(solid, hull, from, to);
        }
        return best_;
    }

    Slot<Solid> solid_at(Hull hull, Lanes origin, Slot<Solid> of_still);
    Slot<Ladder> ladder_at(Hull hull, Lanes origin, Slot<Ladder> of_still);
    /// `column` runs from the feet to the higher of the waist and the eyes.
    const Immersion& immersion(StillWorld& still, LaneBox column, float waist, float eyes, const Immersion& of_still);

    template <class A>
    [[gnu::noinline]] std::optional<Vec3> ladder_normal(EntitySlot slot, const Vec3& origin) {
        const Entity& ladder = moving_.table()[slot];
        const PlacedModel placed{ladder.keys->model.get(), ladder.bounds, ladder.origin};
        // The game forgets the ladder's origin when it finds the centre.
        return impact_normal(
            moving_.tracer().probe<A>(placed, Body::of(Hull::point), origin, centre_of(ladder.bounds)));
    }

    /// The solids and liquids that take part in the move stand in one list, in tree order. These count along it.
    std::uint32_t position_in_move(EntitySlot slot);
    EntitySlot entity_in_move(std::uint32_t position);

private:
    static constexpr LaneBox everywhere{{-FLT_MAX, -FLT_MAX, -FLT_MAX, 0}, {FLT_MAX, FLT_MAX, FLT_MAX, 0}};

    [[nodiscard]] bool takes_part(const Neighbour& entity) const { return touches(entity.box, cube_); }
    [[nodiscard]] bool is_scenarios(Slot<Solid> solid) const {
        return solid && !entity_in(solid) && world_->solids[solid].owner == Owner::scenario;
    }

    template <class A>
    void strike(const Neighbour& solid, Hull hull, Lanes from, Lanes to) {
        const HullSweep hit = moving_.tracer().sweep<A>(solid.model, hull, to_vector(from), to_vector(to));
        if (!(hit.fraction < best_.fraction || (hit.fraction == best_.fraction && is_scenarios(best_.solid)))) return;
        const Vec3 end = to_vector(A::cut(from, to, hit.fraction));
        best_ = {hit.fraction, end, hit.normal, hit.started_solid, hit.all_solid, slot_as<Solid>(solid.slot)};
    }

    EntitySlot first_holding(Presence presence, Hull hull, Lanes origin);

    const World* world_;
    MovingWorld moving_;
    LaneBox cube_ = everywhere;
    HullTrace best_;
    Immersion immersion_;
};

}  // namespace pmsim::goldsrc
