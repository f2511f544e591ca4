#pragma once

#include <numbers>

#include "math/arithmetic.hpp"
#include "math/functions.hpp"

namespace pmsim {

struct Turn {
    float sin = 0;
    float cos = 1;
};

/// The sine and cosine of one angle as Source and Doom 3 take them, with degrees made radians in 32 bits. It remembers
/// them, as an angle mostly stays the same from frame to frame.
class Dial {
public:
    Turn turned_to(float degrees) {
        if (!has_same_bits(degrees, degrees_)) {
            const math::SinCos exact = math::sin_cos(widen(degrees * (std::numbers::pi_v<float> / 180)));
            degrees_ = degrees;
            turn_ = {narrow(exact.sin), narrow(exact.cos)};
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
