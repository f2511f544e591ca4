#pragma once

#include <string>
#include <vector>

#include "pmsim/math/vector.hpp"

namespace pmsim::view {

/// Little-endian floats in base64: of 32 bits, or if `wide` of 64.
std::string packed(const std::vector<double>& values, bool wide = false);
/// The same, but with one value for them all if they are alike.
std::string packed_column(std::vector<double> cells, bool wide = false);

void append_point(std::vector<double>& numbers, const Vec3& point);

}  // namespace pmsim::view
