#pragma once

#include "math/arithmetic.hpp"
#include "math/degrees.hpp"
#include "math/functions.hpp"

namespace pmsim::cryengine {

inline double saturated(double value) { return std::clamp(value, 0.0, 1.0); }

/// Zero stays zero.
inline Vec3d direction_of(const Vec3d& vector) {
    const double size = length(vector);
    return size == 0 ? Vec3d{} : vector / size;
}

inline Vec3d capped_at_one(const Vec3d& vector) { return dot(vector, vector) > 1 ? direction_of(vector) : vector; }

/// From 1 at a weight of 0 to `factor` at 1.
inline double partly(double factor, double weight) { return 1 + (factor - 1) * weight; }

/// What is left after losing at `rate` a second.
inline double damping(double rate, double seconds) { return std::max(0.0, 1 - rate * seconds); }

/// Exact at every right angle, so that a walk along an axis stays on it.
inline math::SinCos sin_cos_degrees(double degrees) {
    const double quarters = std::round(degrees / 90);
    const auto [sin, cos] = math::sin_cos((degrees - 90 * quarters) * radians_a_degree);
    switch (static_cast<int>(quarters - 4 * std::floor(quarters / 4))) {
        case 1: return {cos, -sin};
        case 2: return {-sin, -cos};
        case 3: return {-cos, sin};
        default: return {sin, cos};
    }
}

}  // namespace pmsim::cryengine
