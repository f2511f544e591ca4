#pragma once

#include <numbers>

#include "math/arithmetic.hpp"
#include "math/functions.hpp"

namespace pmsim::goldsrc {

/// The game multiplies by the reciprocal of the length, which is not the same as dividing.
inline Vec3 unit(const Vec3& vector) {
    const float size = length(vector);
    return size == 0 ? vector : vector * (1 / size);
}

inline Vec3 flat(const Vec3& vector) { return unit(level(vector)); }

struct Directions {
    Vec3 forward;
    Vec3 right;
};

/// Turns angles into directions. It remembers each angle's sine and cosine, as most stay the same from step to step.
class Compass {
public:
    Directions directions(float pitch, float yaw, float roll) {
        const Angle& p = pitch_.turned_to(pitch);
        const Angle& y = yaw_.turned_to(yaw);
        const Angle& r = roll_.turned_to(roll);
        return {{p.cos * y.cos, p.cos * y.sin, -p.sin},
                {-r.sin * p.sin * y.cos + r.cos * y.sin, -r.sin * p.sin * y.sin - r.cos * y.cos, -r.sin * p.cos}};
    }

private:
    struct Angle {
        float degrees = 0;
        float sin = 0;
        float cos = 1;

        const Angle& turned_to(float wanted) {
            if (wanted != degrees) {
                const math::SinCos exact = math::sin_cos(narrow(widen(wanted) * (2 * std::numbers::pi / 360)));
                *this = {wanted, narrow(exact.sin), narrow(exact.cos)};
            }
            return *this;
        }
    };

    Angle pitch_;
    Angle yaw_;
    Angle roll_;
};

}  // namespace pmsim::goldsrc
