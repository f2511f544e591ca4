#include "analysis/jumps/gap.hpp"

#include <algorithm>

#include "math/arithmetic.hpp"

namespace pmsim::jumps {
namespace {

/// Point sweeps in the upright plane of a jump. Positions count along the direction of travel.
class Probe {
public:
    Probe(Engine& engine, const Moment& take_off, const Vec3d& landing)
        : engine_(engine),
          start_(take_off.origin),
          half_width_(take_off.half_width()),
          axis_(std::abs(landing.y - start_.y) > std::abs(landing.x - start_.x) ? 1 : 0),
          direction_(landing[axis_] < start_[axis_] ? -1 : 1) {}

    [[nodiscard]] double position_of(const Vec3d& place) const { return place[axis_] * direction_; }
    [[nodiscard]] double heel() const { return position_of(start_) - half_width_; }
    [[nodiscard]] double toe_at(const Vec3d& place) const { return position_of(place) + half_width_; }

    [[nodiscard]] bool is_solid(double position, double height) const {
        return engine_.is_blocked(point, place_at(position, height));
    }

    [[nodiscard]] bool is_clear_down(double position, double from, double to) const {
        return engine_.sweep(point, place_at(position, from), place_at(position, to)).fraction == 1;
    }

    /// The position of the first face on the way.
    [[nodiscard]] std::optional<double> face(double from, double to, double height) const {
        constexpr double sweep_margin = 1.0 / 32;
        const Sweep sweep = engine_.sweep(point, place_at(from, height), place_at(to, height));
        if (sweep.fraction == 1) return std::nullopt;
        return position_of(widen(sweep.end)) + (to > from ? sweep_margin : -sweep_margin);
    }

private:
    static constexpr Box point{};

    [[nodiscard]] Vec3 place_at(double position, double height) const {
        Vec3d place{start_.x, start_.y, height};
        place[axis_] = position * direction_;
        return narrow(place);
    }

    Engine& engine_;
    Vec3d start_;
    double half_width_;
    std::size_t axis_;
    double direction_;
};

}  // namespace

Gap probe_gap(Engine& engine, const Flight& flight, const Vec3d& landing) {
    constexpr double edge_friction_depth = 70;
    constexpr double reach_past_landing = 100;
    constexpr double farthest_aim = 512;
    constexpr double above_any_step = 19;
    constexpr double above_any_jump = 64;

    const Probe probe(engine, flight.take_off, landing);
    const double middle = (probe.position_of(flight.take_off.origin) + probe.position_of(landing)) / 2;
    const double height = flight.level - 1;
    if (probe.is_solid(middle, height)) return {};

    Gap gap{.is_deep = probe.is_clear_down(middle, height, flight.level - edge_friction_depth)};
    const std::optional<double> near_face = probe.face(middle, probe.heel(), height);
    if (!near_face) return gap;
    gap.edge = *near_face - probe.heel();
    const double toe = probe.toe_at(landing);
    if (const auto far_face = probe.face(middle, toe + reach_past_landing, height)) gap.block = *far_face - *near_face;
    if (!flight.landing) return gap;

    // The block that was aimed at may be lower than the take-off, or may float above the floor.
    const double landed = probe.position_of(flight.landing->origin);
    const double lower = flight.landing->feet() + above_any_step;
    const auto has_block_ahead = [&](double from, double aim_height) {
        const std::optional<double> aim = probe.face(from, toe + farthest_aim, aim_height);
        return aim > landed && !probe.is_solid(*aim + 1, flight.level + above_any_jump);
    };
    gap.is_uncrossed = has_block_ahead(middle, height) || (lower < height && has_block_ahead(landed, lower));
    return gap;
}

Gap probe_drop(Engine& engine, const Flight& flight, const Vec3d& landing) {
    Gap gap = probe_gap(engine, flight, landing);
    gap.block.reset();
    if (!gap.edge || !flight.landing) return gap;
    const Probe probe(engine, flight.take_off, landing);
    const double near_face = probe.heel() + *gap.edge;
    const double height = flight.landing->feet() - 1;
    if (probe.is_solid(near_face + 1, height)) return gap;
    const double toe = probe.toe_at(flight.landing->origin);
    if (const auto far_face = probe.face(near_face + 1, toe + 1, height)) gap.block = *far_face - near_face;
    return gap;
}

}  // namespace pmsim::jumps
