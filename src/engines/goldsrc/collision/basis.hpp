#pragma once

#include "engines/goldsrc/arithmetic.hpp"

namespace pmsim::goldsrc {

/// The axes of a model that its angles have turned.
struct Basis {
    /// `angles` are pitch, yaw and roll in degrees.
    static Basis of(const Vec3& angles) {
        const auto [sp, cp] = Sse::sin_cos(angles.x);
        const auto [sy, cy] = Sse::sin_cos(angles.y);
        const auto [sr, cr] = Sse::sin_cos(angles.z);
        return {{cp * cy, cp * sy, -sp},
                {sr * sp * cy - cr * sy, sr * sp * sy + cr * cy, sr * cp},
                {cr * sp * cy + sr * sy, cr * sp * sy - sr * cy, cr * cp}};
    }

    /// From the world's axes to the model's.
    [[nodiscard]] Vec3 inward(const Vec3& vector) const {
        const Vec3d wide = widen(vector);
        return narrow(Vec3d{dot(widen(forward), wide), dot(widen(left), wide), dot(widen(up), wide)});
    }

    [[nodiscard]] Vec3 outward(const Vec3& vector) const {
        return narrow(widen(forward) * vector.x + widen(left) * vector.y + widen(up) * vector.z);
    }

    Vec3 forward;
    Vec3 left;
    Vec3 up;
};

}  // namespace pmsim::goldsrc
