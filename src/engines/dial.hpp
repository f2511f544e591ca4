#pragma once

#include <numbers>

#include "math/arithmetic.hpp"
#include "math/rounded_sine.hpp"

namespace pmsim {

using Turn = math::RoundedSinCos;

/// The sine and cosine of one angle as Source and Doom 3 take them, with degrees made radians in 32 bits. It remembers
/// them, as an angle mostly stays the same from frame to frame.
class Dial {
public:
    Turn turned_to(float degrees) {
        if (!has_same_bits(degrees, degrees_)) {
            degrees_ = degrees;
            turn_ = math::rounded_sin_cos(degrees * (std::numbers::pi_v<float> / 180));
        }
        return turn_;
    }

private:
    float degrees_ = 0;
    Turn turn_;
};

/// Positive pitch looks down.
inline Vec3 line_of_sight(const Turn& pitch, const Turn& yaw) {
    return {pitch.cos * yaw.cos, pitch.cos * yaw.sin, -pitch.sin};
}

}  // namespace pmsim
