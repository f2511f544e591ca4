#pragma once

#include "engines/goldsrc/arithmetic.hpp"

namespace pmsim::goldsrc {

struct Directions {
    Vec3 forward;
    Vec3 right;
};

/// Turns angles into directions, always in the same arithmetic. It remembers each angle's sine and cosine, as most stay
/// the same from step to step.
class Compass {
public:
    template <class A>
    Directions directions(float pitch, float yaw, float roll) {
        const Angle& p = pitch_.turned_to<A>(pitch);
        const Angle& y = yaw_.turned_to<A>(yaw);
        const Angle& r = roll_.turned_to<A>(roll);
        const Wide<A> cos_yaw = A::rounds_cosine_of_yaw ? y.cos : static_cast<Wide<A>>(y.unrounded_cos);
        const Wide<A> lean = -r.sin * A::wide(p.sin);
        const Vector3<Wide<A>> right{lean * cos_yaw + r.cos * A::wide(y.sin), lean * y.sin - r.cos * cos_yaw,
                                     -r.sin * p.cos};
        return {{narrow(p.cos * cos_yaw), p.cos * y.sin, -p.sin}, narrow(right)};
    }

private:
    struct Angle {
        float degrees = 0;
        float sin = 0;
        float cos = 1;
        double unrounded_cos = 1;

        template <class A>
        const Angle& turned_to(float wanted) {
            if (!has_same_bits(wanted, degrees)) {
                const math::SinCos exact = A::sin_cos(wanted);
                degrees = wanted;
                sin = narrow(exact.sin);
                cos = narrow(exact.cos);
                if constexpr (!A::rounds_cosine_of_yaw) unrounded_cos = exact.cos;
            }
            return *this;
        }
    };

    Angle pitch_;
    Angle yaw_;
    Angle roll_;
};

}  // namespace pmsim::goldsrc
