#pragma once

#include <cstddef>

#include "math/lanes.hpp"

namespace pmsim {

/// Planes side by side, a lane for each. A lane that is not in use has every point behind it.
struct FourPlanes {
    Lanes x{};
    Lanes y{};
    Lanes z{};
    Lanes dist{1, 1, 1, 1};

    void set(std::size_t lane, const Vec3& normal, float distance) {
        x[lane] = normal.x;
        y[lane] = normal.y;
        z[lane] = normal.z;
        dist[lane] = distance;
    }

    [[nodiscard]] Vec3 normal(std::size_t lane) const { return {x[lane], y[lane], z[lane]}; }
    [[nodiscard]] Lanes dot(const Vec3& point) const { return x * point.x + y * point.y + z * point.z; }

    /// As `RoundedPlane::moved_out` gives them.
    [[nodiscard]] Lanes dist_moved_out(const Box& box) const {
        return dist - (lowest(x * box.mins.x, x * box.maxs.x) + lowest(y * box.mins.y, y * box.maxs.y) +
                       lowest(z * box.mins.z, z * box.maxs.z));
    }
};

}  // namespace pmsim
