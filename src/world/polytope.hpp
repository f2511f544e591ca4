#pragma once

#include <span>
#include <vector>

#include "world/shape.hpp"

// Conversions between the two descriptions of a convex volume: its planes and its corners.
namespace pmsim {

/// How far from a plane a point still counts as on it.
inline constexpr double plane_allowance = 1e-6;

bool is_axial(const Vec3d& normal);
bool is_on(const Plane& plane, const Vec3d& point);

/// Whether some direction leads out of the planes for ever.
bool is_open(std::span<const Plane> planes);

/// The points where three planes meet and no plane is exceeded, each once.
std::vector<Vec3d> corners_of(std::span<const Plane> planes);

/// The faces of the convex hull, coplanar ones merged.
std::vector<Plane> faces_of(std::span<const Vec3d> points);

/// The slanted planes that hold an edge and a coordinate axis, have the whole volume behind them, and are not faces.
std::vector<Plane> edge_bevels(std::span<const Plane> faces, std::span<const Vec3d> corners);

}  // namespace pmsim
