#pragma once

#include <numbers>

#include "engines/goldsrc/arithmetic.hpp"
#include "math/functions.hpp"

namespace pmsim::goldsrc {

struct Directions {
    Vec3 forward;
    Vec3 right;
};

/// Turns angles into directions. It remembers each angle's sine and cosine, as most stay the same from step to step.
template <class A>
class Compass {
public:
    Directions directions(float pitch, float yaw, float roll) {
        const Angle& p = pitch_.turned_to(pitch);
        const Angle& y = yaw_.turned_to(yaw);
        const Angle& r = roll_.turned_to(roll);
        const Wide<A> lean = -r.sin * A::wide(p.sin);
        const Vector3<Wide<A>> right{lean * y.cos + r.cos * A::wide(y.sin), lean * y.sin - r.cos * A::wide(y.cos),
                                     -r.sin * p.cos};
        return {{p.cos * y.cos, p.cos * y.sin, -p.sin}, narrow(right)};
    }

private:
    struct Angle {
        float degrees = 0;
        float sin = 0;
        float cos = 1;

        const Angle& turned_to(float wanted) {
            if (!has_same_bits(wanted, degrees)) {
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
