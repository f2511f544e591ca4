#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "pmsim/math/vector.hpp"

namespace pmsim {

/// The inside is where normal · p ≤ dist.
struct Plane {
    Vec3d normal;
    double dist = 0;
};

/// A convex volume, in 64 bits. Each engine rounds it in its own way.
///
/// Its full list of planes is the six of `bounds` (+x, -x, +y, -y, +z, -z) and then `slanted`. The order shows in
/// results near edges, so it is part of the behaviour.
struct Shape {
    Box64 bounds;
    /// The faces that are not axial, then the edge bevels, all with unit normals. With the bevels, moving each plane
    /// out by a box gives exactly the positions at which that box touches the shape.
    std::vector<Plane> slanted;
    std::size_t face_count = 0;  ///< How many of `slanted` are faces.
};

inline constexpr std::size_t axial_plane_count = 6;

enum class Direction : std::uint8_t { plus_x, minus_x, plus_y, minus_y, plus_z, minus_z };

// Each throws an `Error` for a shape that has no volume or no end.
Shape make_box(const Box64& bounds);
/// The box cut so that its top falls toward `descends`, which is level.
Shape make_wedge(const Box64& bounds, Direction descends);
/// The normals may have any length but zero.
Shape make_intersection(std::span<const Plane> planes);
Shape make_convex_hull(std::span<const Vec3d> points);

Shape shifted(Shape shape, const Vec3d& offset);

/// The plane of `bounds` that faces that way.
Plane bounding_plane(const Box64& bounds, Direction facing);

}  // namespace pmsim
