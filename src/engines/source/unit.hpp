#pragma once

#include "math/arithmetic.hpp"

namespace pmsim::source {

/// The game guards the division by adding to the length, which shortens even a vector that had length 1.
inline Vec3 unit(const Vec3& vector) { return vector * (1 / (length(vector) + 0x1p-23F)); }

}  // namespace pmsim::source
