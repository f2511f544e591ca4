#pragma once

#include "pmsim/math/vector.hpp"

namespace pmsim {

/// A copy that is made a number at a time. A plain one reads several at once, and if those were just stored one by one
/// the processor must wait until they have reached its cache. Such waits were a fifth of a frame.
constexpr Vec3 by_parts(const Vec3& vector) { return {vector.x, vector.y, vector.z}; }

}  // namespace pmsim
