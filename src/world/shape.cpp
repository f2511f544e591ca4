#include "world/shape.hpp"

#include <algorithm>
#include <string>
#include <tuple>

#include "pmsim/core/error.hpp"
#include "pmsim/core/limits.hpp"

#include "math/arithmetic.hpp"
#include "world/polytope.hpp"

namespace pmsim {
namespace {

std::size_t axis_of(Direction direction) { return static_cast<std::size_t>(direction) / 2; }

bool is_positive(Direction direction) { return static_cast<std::size_t>(direction) % 2 == 0; }

void check_part_count(std::size_t count, const std::string& parts) {
    if (count < 4) throw Error("a shape needs at least 4 " + parts + " to have a volume");
    if (count > limits::planes_in_shape) {
        throw Error("the shape is past the limit of " + std::to_string(limits::planes_in_shape) + " " + parts);
    }
}

Box64 snapped_bounds(std::span<const Vec3d> corners) {
    Box64 bounds{corners.front(), corners.front()};
    for (const Vec3d& corner : corners) bounds = joined(bounds, {corner, corner});
    for (std::size_t axis = 0; axis < 3; ++axis) {
        for (double* bound : {&bounds.mins[axis], &bounds.maxs[axis]}) {
            if (std::abs(*bound - std::round(*bound)) <= plane_allowance) *bound = std::round(*bound);
        }
    }
    return bounds;
}

Shape assemble(std::span<const Plane> faces, std::span<const Vec3d> corners) {
    const auto holds_every_corner = [&](const Plane& face) {
        return std::ranges::all_of(corners, [&](const Vec3d& corner) { return is_on(face, corner); });
    };
    if (faces.empty() || std::ranges::any_of(faces, holds_every_corner)) throw Error("the shape has no volume");
    Shape shape{snapped_bounds(corners)};
    std::ranges::copy_if(faces, std::back_inserter(shape.slanted),
                         [](const Plane& face) { return !is_axial(face.normal); });
    shape.face_count = shape.slanted.size();
    if (shape.face_count > 0) std::ranges::copy(edge_bevels(faces, corners), std::back_inserter(shape.slanted));
    return shape;
}

}  // namespace

Shape make_box(const Box64& bounds) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (!(bounds.mins[axis] < bounds.maxs[axis])) {
            throw Error(std::string("the shape has no volume: expected mins below maxs on ") + "xyz"[axis]);
        }
    }
    return {bounds};
}

Shape make_wedge(const Box64& bounds, Direction descends) {
    Shape shape = make_box(bounds);
    const std::size_t axis = axis_of(descends);
    const Vec3d size = bounds.maxs - bounds.mins;
    Vec3d normal{0, 0, size[axis]};
    normal[axis] = is_positive(descends) ? size.z : -size.z;
    if (!(length(normal) > 0)) throw Error("the shape has no volume");
    normal = normal / length(normal);
    Vec3d low_edge = bounds.mins;
    if (is_positive(descends)) low_edge[axis] = bounds.maxs[axis];
    shape.slanted = {{normal, dot(normal, low_edge)}};
    shape.face_count = 1;
    return shape;
}

Shape make_intersection(std::span<const Plane> planes) {
    check_part_count(planes.size(), "planes");
    std::vector<Plane> faces;
    for (const Plane& plane : planes) {
        const double size = length(plane.normal);
        if (!(size > 0)) throw Error("a plane's normal is zero");
        faces.push_back({plane.normal / size, plane.dist / size});
    }
    if (is_open(faces)) throw Error("the planes do not close the shape; each normal must point out of it");
    return assemble(faces, corners_of(faces));
}

Shape make_convex_hull(std::span<const Vec3d> points) {
    check_part_count(points.size(), "points");
    std::vector<Plane> faces = faces_of(points);
    std::ranges::stable_sort(faces, std::greater{}, [](const Plane& face) {
        const Vec3 normal = narrow(face.normal);
        return std::tuple(normal.z, normal.x, normal.y);
    });
    return assemble(faces, points);
}

Shape shifted(Shape shape, const Vec3d& offset) {
    shape.bounds = shifted(shape.bounds, offset);
    for (Plane& plane : shape.slanted) plane.dist += dot(plane.normal, offset);
    return shape;
}

Plane bounding_plane(const Box64& bounds, Direction facing) {
    const std::size_t axis = axis_of(facing);
    Plane plane{{}, is_positive(facing) ? bounds.maxs[axis] : -bounds.mins[axis]};
    plane.normal[axis] = is_positive(facing) ? 1 : -1;
    return plane;
}

}  // namespace pmsim
