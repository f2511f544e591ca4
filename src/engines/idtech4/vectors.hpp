#pragma once

#include "math/arithmetic.hpp"

// The game takes every length through a reciprocal square root, which shows in the last bit.
namespace pmsim::idtech4 {

inline float reciprocal_root(float square) { return square == 0 ? 0 : narrow(1 / std::sqrt(widen(square))); }

inline float root(float square) { return square * reciprocal_root(square); }

inline float size_of(const Vec3& vector) { return root(dot(vector, vector)); }

inline Vec3 unit(const Vec3& vector) { return vector * reciprocal_root(dot(vector, vector)); }

/// The result points slightly out of the plane, whichever way the vector pointed.
inline Vec3 clip(const Vec3& vector, const Vec3& normal) {
    constexpr float overshoot = 1.001F;
    const float outward = dot(vector, normal);
    return vector - normal * (outward < 0 ? outward * overshoot : outward / overshoot);
}

}  // namespace pmsim::idtech4
