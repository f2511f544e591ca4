#include "analysis/jumps/gap.hpp"

#include "math/arithmetic.hpp"

namespace pmsim::jumps {

Gap probe_gap(Engine& engine, const Flight& flight, const Vec3d& landing) {
    constexpr Box point;
    constexpr double edge_friction_depth = 70;
    constexpr double reach_past_landing = 100;
    constexpr double sweep_margin = 1.0 / 32;

    const Vec3d& start = flight.take_off.origin;
    const Vec3d travel = landing - start;
    const std::size_t axis = std::abs(travel.y) > std::abs(travel.x) ? 1 : 0;
    const double direction = travel[axis] < 0 ? -1 : 1;
    Vec3 middle = narrow(Vec3d{start.x, start.y, flight.level - 1});
    middle[axis] = narrow((start[axis] + landing[axis]) / 2);
    if (engine.is_blocked(point, middle)) return {};

    // Positions count along the direction of travel.
    const auto stop_toward = [&](double position) -> std::optional<double> {
        Vec3 target = middle;
        target[axis] = narrow(position * direction);
        const Sweep sweep = engine.sweep(point, middle, target);
        return sweep.fraction < 1 ? std::optional(sweep.end[axis] * direction) : std::nullopt;
    };
    Gap gap;
    gap.is_deep =
        engine.sweep(point, middle, {middle.x, middle.y, narrow(flight.level - edge_friction_depth)}).fraction == 1;
    const double heel = start[axis] * direction - half_width;
    const std::optional<double> behind = stop_toward(heel);
    if (!behind) return gap;
    const double near_face = *behind - sweep_margin;
    gap.edge = near_face - heel;
    if (const auto ahead = stop_toward(landing[axis] * direction + half_width + reach_past_landing))
        gap.block = *ahead + sweep_margin - near_face;
    return gap;
}

}  // namespace pmsim::jumps
