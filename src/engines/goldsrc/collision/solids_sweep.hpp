#pragma once

#include <algorithm>

#include "engines/goldsrc/collision/hull_sweep.hpp"
#include "engines/goldsrc/collision/nearby_hulls.hpp"

namespace pmsim::goldsrc {

using pmsim::by_parts;

struct HullTrace {
    float fraction = 1;
    Vec3 end;
    Vec3 normal;
    bool started_solid = false;
    bool all_solid = false;
    Slot<Solid> solid;
};

inline HullTrace by_parts(const HullTrace& trace) {
    return {trace.fraction,      by_parts(trace.end), by_parts(trace.normal),
            trace.started_solid, trace.all_solid,     trace.solid};
}

inline bool has_bevels(const Shape& shape) { return shape.slanted.size() > shape.face_count; }

/// A compiler merges the world's brushes, which buries the bevels between them and lets a sweep see that it has
/// stopped inside a neighbour. This does the same for a hit on one of several separate shapes.
template <class A>
[[gnu::noinline]] void close_seams(NearbyHulls<Solid>& nearby, const Solid& struck, Lanes from, Lanes to,
                                   HullTrace& trace) {
    if (has_bevels(struck.shape)) trace.normal = normal_past_bevel(struck, nearby.hull(), from, to, trace.normal);
    while (trace.fraction > 0 && nearby.first_holding(to_lanes(trace.end))) {
        trace.fraction = std::max(trace.fraction - 0.05F, 0.0F);
        trace.end = to_vector(A::cut(from, to, trace.fraction));
    }
}

/// The nearest impact among all the solids. A tie goes to the earlier one.
template <class A>
[[gnu::noinline, gnu::flatten]] HullTrace sweep_solids(NearbyHulls<Solid>& nearby, Lanes from, Lanes to) {
    const LaneBox path = spanning(from, to);
    HullTrace best{.end = to_vector(to)};
    const Solid* struck = nullptr;
    for (const auto& entry : nearby.along(path)) {
        if (!touches(entry.reach, path)) continue;
        const HullSweep hit = sweep_hull<A>(nearby.tree(entry), from - entry.origin, to - entry.origin);
        if (!(hit.fraction < best.fraction)) continue;
        const Vec3 end = to_vector(A::cut(from, to, hit.fraction));
        best.fraction = hit.fraction;
        best.end = by_parts(end);
        best.normal = by_parts(hit.normal);
        best.started_solid = hit.started_solid;
        best.all_solid = hit.all_solid;
        best.solid = entry.slot;
        struck = entry.item;
        if (hit.fraction > 0) continue;
        // The commonest hit, that of a player who rests on a plain brush, needs no correction.
        if (hit.started_solid || !has_bevels(struck->shape)) return best;
        break;
    }
    if (struck != nullptr && !struck->model) close_seams<A>(nearby, *struck, from, to, best);
    return best;
}

}  // namespace pmsim::goldsrc
