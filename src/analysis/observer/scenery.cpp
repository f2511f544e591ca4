#include "analysis/observer/scenery.hpp"

#include "math/arithmetic.hpp"

namespace pmsim::observer {

Scenery::Scenery(const Scenario& scenario)
    : engine_(scenario.engine->start(scenario.setup)), nudge_(0.125 / scenario.engine->units_per_length) {}

std::optional<Vec3d> Scenery::free_point(const Box& hull, const Vec3d& point) {
    const std::array<double, 3> offsets{0, nudge_, -nudge_};
    for (const double x : offsets) {
        for (const double y : offsets) {
            for (const double z : offsets) {
                const Vec3d nudged = point + Vec3d{x, y, z};
                if (!engine_->is_blocked(hull, narrow(nudged))) return nudged;
            }
        }
    }
    return std::nullopt;
}

Vec3d Scenery::slide(const Box& hull, Vec3d from, Vec3d to) {
    constexpr int most_sweeps = 4;
    for (int i = 0; i < most_sweeps; ++i) {
        const Sweep sweep = engine_->sweep(hull, narrow(from), narrow(to));
        if (sweep.started_solid) break;
        if (sweep.fraction == 1) return to;
        const Vec3d normal = widen(sweep.normal);
        const Vec3d rest = (to - from) * (1 - widen(sweep.fraction));
        from = widen(sweep.end);
        to = from + (rest - normal * std::min(0.0, dot(rest, normal)));
    }
    return from;
}

}  // namespace pmsim::observer
