#pragma once

#include "engines/goldsrc/collision/hull_sweep.hpp"

namespace pmsim::goldsrc {

/// How far below the origin the ground is looked for.
inline constexpr float ground_reach = 2;

template <class N>
struct Descent {
    N fraction;
    Vector3<N> end;
};

/// The check for the ground from just above a level floor, where it crosses no other plane. It is all that `HullWalk`
/// would then do, in 32 bits.
template <class N>
Descent<N> descend_to_floor(const Vector3<N>& origin, const N& floor) {
    const N lower = origin.z - ground_reach;
    const N height = origin.z - floor;
    if (!any(height > hull_clearance)) return {0, {origin.x + 0, origin.y + 0, (lower - origin.z) * 0 + origin.z}};
    const N share = highest((height - hull_clearance) / (height - (lower - floor)), N(0));
    return {share, {origin.x + 0, origin.y + 0, (lower - origin.z) * share + origin.z}};
}

/// A place where that holds.
struct LevelFloor {
    LaneBox above = to_lanes(nowhere);    ///< For the origin. Its bottom is the floor.
    LaneBox footing = to_lanes(nowhere);  ///< It lies inside the floor.
    Hull hull = Hull::point;
    Slot<Solid> solid;
};

}  // namespace pmsim::goldsrc
