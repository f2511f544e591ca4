#pragma once

#include <optional>
#include <vector>

#include "math/arithmetic.hpp"
#include "math/lanes.hpp"
#include "world/volume.hpp"

// GoldSrc's questions of one hull.
namespace pmsim {

struct HullTree {
    const HullNode* nodes = nullptr;
    HullLink root = static_cast<HullLink>(Contents::empty);
};

struct HullSweep {
    Vec3 normal;
    float fraction = 1;
    bool started_solid = false;
    bool all_solid = true;
};

/// `point` is a `Vec3` or `Lanes`.
template <class Point>
float height_over(const HullNode& node, const Point& point) {
    if (node.axis != HullNode::slanted) [[likely]]
        return point[node.axis] - node.dist;
    return narrow(dot(widen(node.normal), Vec3d{point[0], point[1], point[2]}) - widen(node.dist));
}

inline Contents locate(HullTree tree, const Lanes& point) {
    HullLink link = tree.root;
    while (link >= 0) {
        const HullNode& node = tree.nodes[link];
        link = height_over(node, point) < 0 ? node.back : node.front;
    }
    return static_cast<Contents>(link);
}

/// The fourth lanes of the ends are zero.
HullSweep sweep_hull(HullTree tree, Lanes from, Lanes to);

/// The normal at the first impact, by the arithmetic of the game's ladder probe.
std::optional<Vec3> probe_hull(HullTree tree, const Vec3& from, const Vec3& to);

/// Appends the part of a volume's hull that matters within `region`, and returns its root. A plane that has the whole
/// region on one side is left out, since no path within the region can cross it: sweeps there keep their bits.
HullLink append_hull(const Volume& volume, Hull hull, const Box& region, std::vector<HullNode>& nodes);

/// A part of `region` that lies wholly in the empty leaf that holds `point`, or `nowhere`.
Box empty_region(HullTree tree, const Vec3& point, Box region);

/// For a path that struck a shape's hull at `normal`. If that is an edge bevel's, it gives the normal of the slanted
/// plane that the path really crosses last.
Vec3 normal_past_bevel(const Volume& volume, Hull hull, Lanes from, Lanes to, const Vec3& normal);

/// One of a shape's slanted planes, as its hull has it.
HullNode slanted_node(const Volume& volume, Hull hull, std::size_t index);

/// A box outside which a shape's hull is empty.
inline Box hull_bounds(const Shape& shape, Hull hull) { return narrow(grown(shape.bounds, widen(half_extents(hull)))); }

}  // namespace pmsim
