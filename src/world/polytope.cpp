#include "world/polytope.hpp"

#include <algorithm>
#include <bitset>
#include <limits>
#include <numeric>
#include <optional>

#include "pmsim/core/limits.hpp"

#include "math/arithmetic.hpp"

namespace pmsim {
namespace {

/// The sine of the angle below which two directions count as parallel.
constexpr double parallel_allowance = 1e-9;

/// Above this many planes or points, it pays to rule out a pair of them before trying each third one with it.
constexpr std::size_t few_parts = 16;

/// A pair is ruled out only by this much, which is far more than `plane_allowance` and any rounding.
constexpr double clear_margin = 1e-3;

using PointSet = std::bitset<limits::planes_in_shape>;

double height_over(const Plane& plane, const Vec3d& point) { return dot(plane.normal, point) - plane.dist; }

bool nearly_equal(const Vec3d& a, const Vec3d& b) { return dot(a - b, a - b) <= plane_allowance * plane_allowance; }

std::optional<Vec3d> perpendicular(const Vec3d& a, const Vec3d& b) {
    const Vec3d product = cross(a, b);
    const double size = length(product);
    if (!(size > parallel_allowance * length(a) * length(b))) return std::nullopt;
    return product / size;
}

/// The plane through `point`, facing along `normal` or against it, that has all the points behind it.
std::optional<Plane> supporting_plane(const Vec3d& normal, const Vec3d& point, std::span<const Vec3d> points) {
    const Plane plane{normal, dot(normal, point)};
    bool above = false;
    bool below = false;
    for (const Vec3d& other : points) {
        const double height = height_over(plane, other);
        above = above || height > plane_allowance;
        below = below || height < -plane_allowance;
        if (above && below) return std::nullopt;
    }
    return above ? Plane{-plane.normal, -plane.dist} : plane;
}

std::optional<Vec3d> meeting_point(const Plane& a, const Plane& b, const Plane& c) {
    const Vec3d across = cross(b.normal, c.normal);
    const double volume = dot(a.normal, across);
    if (std::abs(volume) < parallel_allowance) return std::nullopt;
    return (across * a.dist + cross(c.normal, a.normal) * b.dist + cross(a.normal, b.normal) * c.dist) / volume;
}

bool is_inside(std::span<const Plane> planes, const Vec3d& point) {
    return std::ranges::all_of(planes,
                               [&](const Plane& plane) { return height_over(plane, point) <= plane_allowance; });
}

/// Neighbours in a list are mostly neighbours in space. A search for one that objects ends sooner in this order.
template <class Part>
std::vector<Part> scattered(std::span<const Part> parts) {
    std::size_t stride = parts.size() * 5 / 8;
    while (std::gcd(stride, parts.size()) > 1) ++stride;
    std::vector<Part> order;
    order.reserve(parts.size());
    for (std::size_t i = 0; i < parts.size(); ++i) order.push_back(parts[i * stride % parts.size()]);
    return order;
}

/// Whether the line where two planes meet passes clear of the volume, and so holds none of its corners.
bool meet_outside(const Plane& a, const Plane& b, std::span<const Plane> planes) {
    const Vec3d along = cross(a.normal, b.normal);
    if (length(along) < clear_margin) return false;
    const std::optional<Vec3d> point = meeting_point(a, b, {along, 0});
    double enters = -std::numeric_limits<double>::infinity();
    double leaves = std::numeric_limits<double>::infinity();
    return point && std::ranges::any_of(planes, [&](const Plane& plane) {
               const double height = height_over(plane, *point) - clear_margin;
               const double slope = dot(plane.normal, along);
               if (slope == 0) return height > 0;
               if (slope < 0) enters = std::max(enters, -height / slope);
               if (slope > 0) leaves = std::min(leaves, -height / slope);
               return enters > leaves;
           });
}

/// Whether the line through two points passes well within a triangle of others, and so lies in no face.
bool pierces(const Vec3d& a, const Vec3d& b, std::span<const Vec3d> points) {
    if (nearly_equal(a, b)) return false;
    const Vec3d along = (b - a) / length(b - a);
    const auto turn = [&](const Vec3d& from, const Vec3d& to) { return dot(along, cross(from, to)); };
    const auto goes_round = [&](const Vec3d& from, const Vec3d& to) {
        return turn(from, to) > clear_margin * length(to - from);
    };
    // Seen along the line, the points so far lie between these two.
    std::optional<Vec3d> left;
    Vec3d right;
    for (const Vec3d& point : points) {
        if (point == a || point == b) continue;
        const Vec3d next = point - a;
        if (!left) left = right = next;
        const bool is_past_left = turn(*left, next) > 0;
        const bool is_past_right = turn(next, right) > 0;
        if (is_past_left && is_past_right) {
            if (goes_round(right, *left) && goes_round(*left, next) && goes_round(next, right)) return true;
        } else if (is_past_left || is_past_right) {
            (is_past_left ? *left : right) = next;
        }
    }
    return false;
}

PointSet points_on(const Plane& plane, std::span<const Vec3d> points) {
    PointSet set;
    for (std::size_t i = 0; i < points.size(); ++i) set[i] = is_on(plane, points[i]);
    return set;
}

/// The points of every face that holds the points `i` and `j`.
PointSet sharing_a_face(std::size_t i, std::size_t j, std::span<const PointSet> faces) {
    PointSet points;
    for (const PointSet& face : faces) {
        if (face[i] && face[j]) points |= face;
    }
    return points;
}

bool has_normal(std::span<const Plane> planes, const Vec3d& normal) {
    return std::ranges::any_of(planes, [&](const Plane& plane) { return nearly_equal(plane.normal, normal); });
}

bool is_nearly_axial(const Vec3d& normal) {
    const Vec3d size = magnitudes(normal);
    return nearly_equal(size, {1, 0, 0}) || nearly_equal(size, {0, 1, 0}) || nearly_equal(size, {0, 0, 1});
}

void add_bevels(const Vec3d& edge, const Vec3d& corner, std::span<const Plane> faces, std::span<const Vec3d> corners,
                std::vector<Plane>& bevels) {
    for (const Vec3d& axis : {Vec3d{1, 0, 0}, Vec3d{0, 1, 0}, Vec3d{0, 0, 1}}) {
        const std::optional<Vec3d> normal = perpendicular(edge, axis);
        if (!normal || is_nearly_axial(*normal)) continue;
        const std::optional<Plane> bevel = supporting_plane(*normal, corner, corners);
        if (bevel && !has_normal(faces, bevel->normal) && !has_normal(bevels, bevel->normal)) bevels.push_back(*bevel);
    }
}

}  // namespace

bool is_axial(const Vec3d& normal) {
    return (normal.x == 0 ? 1 : 0) + (normal.y == 0 ? 1 : 0) + (normal.z == 0 ? 1 : 0) == 2;
}

bool is_on(const Plane& plane, const Vec3d& point) { return std::abs(height_over(plane, point)) <= plane_allowance; }

bool is_open(std::span<const Plane> planes) {
    const auto escapes = [&](const Vec3d& way) {
        return std::ranges::all_of(planes,
                                   [&](const Plane& plane) { return dot(plane.normal, way) <= parallel_allowance; });
    };
    bool all_parallel = true;
    for (std::size_t i = 0; i < planes.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const std::optional<Vec3d> line = perpendicular(planes[i].normal, planes[j].normal);
            if (line && (escapes(*line) || escapes(-*line))) return true;
            all_parallel = all_parallel && !line;
        }
    }
    return all_parallel;
}

std::vector<Vec3d> corners_of(std::span<const Plane> planes) {
    std::vector<Vec3d> corners;
    const auto is_known = [&](const Vec3d& point) {
        return std::ranges::any_of(corners, [&](const Vec3d& corner) { return nearly_equal(corner, point); });
    };
    const std::vector<Plane> judges = scattered(planes);
    for (std::size_t i = 0; i < planes.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            if (planes.size() > few_parts && meet_outside(planes[j], planes[i], judges)) continue;
            for (std::size_t k = 0; k < j; ++k) {
                const std::optional<Vec3d> point = meeting_point(planes[k], planes[j], planes[i]);
                if (point && is_inside(judges, *point) && !is_known(*point)) corners.push_back(*point);
            }
        }
    }
    return corners;
}

std::vector<Plane> faces_of(std::span<const Vec3d> points) {
    std::vector<Plane> faces;
    std::vector<PointSet> members;
    const std::vector<Vec3d> judges = scattered(points);
    for (std::size_t i = 0; i < points.size(); ++i) {
        for (std::size_t j = i + 1; j < points.size(); ++j) {
            if (points.size() > few_parts && pierces(points[i], points[j], judges)) continue;
            PointSet on_known_face = sharing_a_face(i, j, members);
            for (std::size_t k = j + 1; k < points.size(); ++k) {
                const auto normal =
                    on_known_face[k] ? std::nullopt : perpendicular(points[j] - points[i], points[k] - points[i]);
                const auto face = normal ? supporting_plane(*normal, points[i], judges) : std::nullopt;
                if (!face) continue;
                faces.push_back(*face);
                on_known_face |= members.emplace_back(points_on(*face, points));
            }
        }
    }
    return faces;
}

std::vector<Plane> edge_bevels(std::span<const Plane> faces, std::span<const Vec3d> corners) {
    std::vector<Plane> bevels;
    std::vector<Vec3d> rim;
    for (std::size_t i = 0; i < faces.size(); ++i) {
        rim.clear();
        std::ranges::copy_if(corners, std::back_inserter(rim),
                             [&](const Vec3d& corner) { return is_on(faces[i], corner); });
        for (std::size_t j = 0; j < i; ++j) {
            const auto is_shared = [&](const Vec3d& corner) { return is_on(faces[j], corner); };
            if (std::ranges::count_if(rim, is_shared) < 2) continue;
            const std::optional<Vec3d> edge = perpendicular(faces[i].normal, faces[j].normal);
            if (edge) add_bevels(*edge, *std::ranges::find_if(rim, is_shared), faces, corners, bevels);
        }
    }
    return bevels;
}

}  // namespace pmsim
