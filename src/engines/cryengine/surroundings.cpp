#include "engines/cryengine/surroundings.hpp"

#include <limits>
#include <utility>

namespace pmsim::cryengine {
namespace {

using Planes = std::span<const RoundedPlane<double>>;

constexpr float nearby_metres = 2;

/// A start is given in 32 bits, so one that is meant to touch a plane may lie this far behind it.
constexpr double touching = 1e-4;

/// A move that ends at the clearance has arrived, so a step of exactly `stepHeight` can be walked down.
constexpr double arriving = clearance + 1e-6;

bool overlaps(Planes planes, const Box64& box, const Vec3d& origin) {
    return std::ranges::all_of(planes,
                               [&](const auto& plane) { return plane.moved_out(box).height(origin) < -touching; });
}

bool encloses(Planes planes, const Vec3d& point) {
    return std::ranges::all_of(planes, [&](const auto& plane) { return plane.height(point) <= 0; });
}

template <class Item>
bool overlaps_any(NearbyPlanes<Item, double>& layer, const Box64& box, const Vec3d& origin) {
    return std::ranges::any_of(layer.at(box, origin),
                               [&](const auto& entry) { return overlaps(layer.planes(entry), box, origin); });
}

/// Where a path enters and leaves a convex shape, as fractions of it.
struct Crossing {
    static constexpr double never = std::numeric_limits<double>::infinity();

    double enters = -never;  ///< It stays so for a path that starts inside.
    double leaves = never;
    Vec3d normal;
};

std::optional<Crossing> cross_shape(Planes planes, const Box64& box, const Vec3d& from, const Vec3d& path) {
    Crossing crossing;
    for (const auto& plane : planes) {
        const double height = plane.moved_out(box).height(from);
        const double rise = dot(path, plane.normal);
        if (height < -touching) {
            if (rise > 0) crossing.leaves = std::min(crossing.leaves, -height / rise);
            continue;
        }
        if (!points_into(path, plane.normal) || height + rise > arriving) return std::nullopt;
        if (const double enters = (clearance - height) / rise; enters > crossing.enters) {
            crossing.enters = enters;
            crossing.normal = plane.normal;
        }
    }
    return crossing.enters < crossing.leaves ? std::optional(crossing) : std::nullopt;
}

}  // namespace

Surroundings::Surroundings(std::shared_ptr<const World> world)
    : world_(std::move(world)),
      solids_(world_->solids, nearby_metres),
      liquids_(world_->liquids, nearby_metres),
      ladders_(world_->ladders, nearby_metres),
      triggers_(world_->triggers, nearby_metres) {}

Trace Surroundings::sweep(const Box64& box, const Vec3d& from, const Vec3d& path) {
    Trace trace;
    for (const auto& entry : solids_.along(box, from, from + path)) {
        const std::optional<Crossing> crossing = cross_shape(solids_.planes(entry), box, from, path);
        if (!crossing) continue;
        if (crossing->enters == -Crossing::never) {
            if (crossing->leaves > 1) return {.fraction = 0, .end = from, .started_solid = true, .trapped = true};
            trace.started_solid = true;
            continue;
        }
        const double fraction = std::clamp(crossing->enters, 0.0, 1.0);
        if (trace.solid && fraction >= trace.fraction) continue;
        trace.fraction = fraction;
        trace.normal = crossing->normal;
        trace.solid = entry.slot;
    }
    trace.end = from + path * trace.fraction;
    return trace;
}

bool Surroundings::is_blocked(const Box64& box, const Vec3d& origin) { return overlaps_any(solids_, box, origin); }

bool Surroundings::touches_ladder(const Box64& box, const Vec3d& origin) { return overlaps_any(ladders_, box, origin); }

const Trigger* Surroundings::teleport_at(const Box64& box, const Vec3d& origin) {
    for (const auto& entry : triggers_.at(box, origin)) {
        if (triggers_.item(entry).kind == Trigger::Kind::teleport && overlaps(triggers_.planes(entry), box, origin))
            return &triggers_.item(entry);
    }
    return nullptr;
}

const Trigger* Surroundings::zone_at(Trigger::Kind kind, const Vec3d& point) {
    const Trigger* last = nullptr;
    for (const auto& entry : triggers_.at({}, point)) {
        if (triggers_.item(entry).kind == kind && encloses(triggers_.planes(entry), point))
            last = &triggers_.item(entry);
    }
    return last;
}

std::optional<double> Surroundings::surface_above(const Vec3d& point) {
    if (world_->liquids.empty()) return std::nullopt;
    std::optional<double> surface;
    for (Vec3d probe = point;; probe.z = *surface + touching) {
        const std::optional<double> below = surface;
        // Asking from `point` each time keeps the whole depth among the planes that are remembered.
        for (const auto& entry : liquids_.along({}, point, probe)) {
            const double top = liquids_.item(entry).shape.bounds.maxs.z;
            if (encloses(liquids_.planes(entry), probe)) surface = std::max(top, surface.value_or(top));
        }
        if (surface == below) return surface;
    }
}

}  // namespace pmsim::cryengine
