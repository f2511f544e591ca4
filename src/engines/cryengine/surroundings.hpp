#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "world/nearby_planes.hpp"

namespace pmsim::cryengine {

/// A sweep stops this far short of the plane that it hits.
inline constexpr double clearance = 0.001;

/// Whether a move has a part into a plane, beyond what rounding leaves of one that was cut to lie along it.
inline bool points_into(const Vec3d& move, const Vec3d& normal) { return dot(move, normal) < -1e-12; }

struct Trace {
    double fraction = 1;
    Vec3d end;
    Vec3d normal;
    Slot<Solid> solid;  ///< None when nothing was hit.
    bool started_solid = false;
    bool trapped = false;  ///< It would end in the solid that it started in, and so goes nowhere.
};

/// The world as this engine asks it. Boxes are measured from the origin.
class Surroundings {
public:
    explicit Surroundings(std::shared_ptr<const World> world);

    Trace sweep(const Box64& box, const Vec3d& from, const Vec3d& path);
    bool is_blocked(const Box64& box, const Vec3d& origin);
    bool touches_ladder(const Box64& box, const Vec3d& origin);
    /// The first that the box overlaps.
    const Trigger* teleport_at(const Box64& box, const Vec3d& origin);
    /// The last of that kind that holds the point.
    const Trigger* zone_at(Trigger::Kind kind, const Vec3d& point);
    /// The highest top among the water shapes that hold the point, or that are stacked on those above it.
    std::optional<double> surface_above(const Vec3d& point);

    [[nodiscard]] std::string_view name_of(Slot<Solid> solid) const { return world_->solids.name_of(solid); }

private:
    std::shared_ptr<const World> world_;
    NearbyPlanes<Solid, double> solids_;
    NearbyPlanes<Liquid, double> liquids_;
    NearbyPlanes<Ladder, double> ladders_;
    NearbyPlanes<Trigger, double> triggers_;
};

}  // namespace pmsim::cryengine
