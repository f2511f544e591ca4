#pragma once

#include <cmath>

#include "analysis/observer/observer.hpp"
#include "math/arithmetic.hpp"

namespace pmsim::observer {

/// Wraps degrees to [-180, 180).
inline double arc(double angle) {
    const double rest = std::fmod(angle, 360.0);
    if (rest < -180) return rest + 360;
    return rest >= 180 ? rest - 360 : rest;
}

inline Vec3d between(const Vec3d& from, const Vec3d& to, double part) { return from + (to - from) * part; }

/// The yaw takes the shorter way round.
inline Pose between(const Pose& from, const Pose& to, double part) {
    return {between(from.position, to.position, part), from.yaw + arc(to.yaw - from.yaw) * part};
}

}  // namespace pmsim::observer
