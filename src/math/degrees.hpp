#pragma once

#include <cmath>
#include <numbers>

#include "math/arithmetic.hpp"

// Angles in 64 bits. A game that rounds its angles in a way of its own has that rule in its engine.
namespace pmsim {

inline constexpr double radians_a_degree = std::numbers::pi / 180;

/// The same direction, from 0 to 360.
inline double within_a_turn(double degrees) {
    const double rest = std::fmod(degrees, 360.0);
    return rest < 0 ? rest + 360 : rest;
}

/// At least 0 and less than 360, although a yaw just short of a full turn rounds up to one.
inline float narrowed_yaw(double degrees) {
    const float rounded = narrow(within_a_turn(degrees));
    return rounded < 360 ? rounded : 0;
}

}  // namespace pmsim
