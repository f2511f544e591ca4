#pragma once

#include "engines/obstacle.hpp"

namespace pmsim::source {

/// How far short of a surface a sweep stops.
inline constexpr double clearance = 1.0 / 32;

struct Trace {
    float fraction = 1;
    Vec3 end;
    Vec3 normal;
    bool began_inside = false;
    bool trapped = false;  ///< It began and ended inside one solid.
    Obstacle obstacle;

    static Trace trapped_in(const Obstacle& solid) {
        return {.fraction = 0, .began_inside = true, .trapped = true, .obstacle = solid};
    }
};

}  // namespace pmsim::source
