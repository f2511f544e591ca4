#pragma once

#include "math/arithmetic.hpp"
#include "math/lanes.hpp"

namespace pmsim {

/// The region for which a tracer has gathered the nearby part of the world. A frame moves the player only a little,
/// so one query of the index serves the questions of many frames.
class Vicinity {
public:
    [[nodiscard]] bool covers(const LaneBox& path) const { return encloses(covered_, path); }
    [[nodiscard]] bool touches(const LaneBox& box) const { return pmsim::touches(covered_, box); }
    [[nodiscard]] Box covered() const { return {to_vector(covered_.mins), to_vector(covered_.maxs)}; }

    /// The level direction from its middle to a path that has left it, with no part above 1. Zero for a path that
    /// is far off, as after a teleport.
    [[nodiscard]] Vec3 way_out_to(const LaneBox& path) const {
        const Lanes size = covered_.maxs - covered_.mins;
        const Vec3 way = level(to_vector((path.mins + path.maxs) - (covered_.mins + covered_.maxs)));
        const float farthest = largest_magnitude(way);
        return farthest > 0 && farthest < 2 * size[0] ? way * (1 / std::max(farthest, size[0])) : Vec3{};
    }

    void forget() { covered_ = to_lanes(nowhere); }

    /// Moves to the path with `margin` around it. Returns the region to gather, which is a little larger, because
    /// rounding can put a point of a path just beyond the path's ends.
    Box move_to(const Vec3& from, const Vec3& to, const Vec3& margin) {
        const Box covered = grown(spanning(from, to), margin);
        covered_ = to_lanes(covered);
        const Vec3 size = highest(magnitudes(covered.mins), magnitudes(covered.maxs));
        return grown(covered, margin * (1.0F / 32) + size * (1.0F / 4096));
    }

private:
    LaneBox covered_ = to_lanes(nowhere);
};

}  // namespace pmsim
