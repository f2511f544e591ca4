#include "view/world/open_space.hpp"

#include <utility>

#include "math/arithmetic.hpp"
#include "view/world/face.hpp"
#include "world/shape.hpp"

namespace pmsim::view {
namespace {

using Polygon = std::vector<Vec3d>;

/// What is more than a sliver in front of the plane. It has no corners, or three or more.
Polygon part_before(const Polygon& polygon, const Plane& plane) {
    constexpr double sliver = 0.01;
    const auto height = [&](const Vec3d& point) { return dot(plane.normal, point) - plane.dist - sliver; };
    Polygon part;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec3d& from = polygon[i];
        const Vec3d& to = polygon[(i + 1) % polygon.size()];
        if (height(from) > 0) part.push_back(from);
        if ((height(from) > 0) != (height(to) > 0))
            part.push_back(from + (to - from) * (height(from) / (height(from) - height(to))));
    }
    return part;
}

}  // namespace

OpenSpace::OpenSpace(std::string bytes)
    : bytes_(std::move(bytes)),
      file_(bytes_),
      planes_(file_.planes()),
      nodes_(file_.nodes()),
      leaves_(file_.leaves()),
      root_(file_.models()[0].i32(36)) {}

bool OpenSpace::lies_before(std::span<const Vec3> corners) {
    constexpr std::int32_t solid_contents = 1;
    const Vec3d normal = area_vector(corners);
    if (length(normal) == 0) return false;
    // Off the face's own plane, and off those on the map's grid.
    const Vec3d lift = normal * (0.3 / length(normal));
    Polygon whole;
    for (const Vec3& corner : corners) whole.push_back(widen(corner) + lift);

    std::vector<std::pair<std::int64_t, Polygon>> pending{{root_, std::move(whole)}};
    while (!pending.empty()) {
        const auto [link, polygon] = std::move(pending.back());
        pending.pop_back();
        if (polygon.empty()) continue;
        if (link < 0) {
            if ((leaves_[-1 - link].i32(0) & solid_contents) == 0) return true;
            continue;
        }
        if (cuts_left_ -= std::ssize(polygon) / 4 + 1; cuts_left_ < 0) return true;
        const auto node = nodes_[link];
        const auto stored = planes_[node.i32(0)];
        const Plane plane{widen(stored.vector(0)), widen(stored.f32(12))};
        Polygon front = part_before(polygon, plane);
        Polygon back = part_before(polygon, {-plane.normal, -plane.dist});
        const bool lies_in_plane = front.empty() && back.empty();
        pending.emplace_back(node.i32(8), std::move(back));
        pending.emplace_back(node.i32(4), lies_in_plane ? polygon : front);
    }
    return false;
}

}  // namespace pmsim::view
