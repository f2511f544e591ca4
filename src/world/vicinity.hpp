#pragma once

#include <limits>

#include "math/arithmetic.hpp"

namespace pmsim {

/// The region for which a tracer has gathered the nearby part of the world. A frame moves the player only a little,
/// so one query of the index serves the questions of many frames.
class Vicinity {
public:
    [[nodiscard]] bool covers(const Vec3& point) const { return holds(covered_, point); }
    [[nodiscard]] bool covers(const Vec3& from, const Vec3& to) const { return covers(from) && covers(to); }

    /// Moves to the path with `margin` around it. Returns the region to gather, which is a little larger, because
    /// rounding can put a point of a path just beyond the path's ends.
    Box move_to(const Vec3& from, const Vec3& to, const Vec3& margin) {
        covered_ = grown(spanning(from, to), margin);
        const Vec3 size = highest(magnitudes(covered_.mins), magnitudes(covered_.maxs));
        return grown(covered_, margin * (1.0F / 32) + size * (1.0F / 4096));
    }

private:
    static constexpr float nowhere = std::numeric_limits<float>::infinity();

    Box covered_{{nowhere, nowhere, nowhere}, {-nowhere, -nowhere, -nowhere}};
};

}  // namespace pmsim
