#pragma once

#include <array>
#include <optional>
#include <vector>

#include "math/arithmetic.hpp"
#include "math/lanes.hpp"
#include "world/volume.hpp"

// GoldSrc's questions of one hull.
namespace pmsim::goldsrc {

struct HullTree {
    const HullNode* nodes = nullptr;
    HullLink root = static_cast<HullLink>(Contents::empty);
};

/// `point` is a `Vec3` or `Lanes`. The sign is the same in any `Number`.
template <class Number = float, class Point>
Number height_over(const HullNode& node, const Point& point) {
    if (node.axis != HullNode::slanted) [[likely]]
        return Number{point[node.axis]} - node.dist;
    return static_cast<Number>(dot(widen(node.normal), Vec3d{point[0], point[1], point[2]}) - widen(node.dist));
}

inline Contents locate(HullTree tree, const Lanes& point) {
    HullLink link = tree.root;
    while (link >= 0) {
        const HullNode& node = tree.nodes[link];
        link = height_over(node, point) < 0 ? node.back : node.front;
    }
    return static_cast<Contents>(link);
}

/// Appends the part of a volume's hull that matters within `region`, and returns its root. A plane that has the whole
/// region on one side is left out, since no path within the region can cross it: sweeps there keep their bits.
HullLink append_hull(const Volume& volume, Hull hull, const Box& region, std::vector<HullNode>& nodes);
/// A map's world is a liquid too, and then its solid leaves are as good as empty.
HullLink append_hull(const Liquid& liquid, Hull hull, const Box& region, std::vector<HullNode>& nodes);

/// The tree of a box that has been grown already. Its root is the first node.
std::array<HullNode, axial_plane_count> box_hull(const Box& box);

/// Cuts `region` down round `core`, which it holds, until it lies in one leaf. Nothing if the core itself does not. A
/// level plane at the height `floor` cuts nothing, and the leaf is the one that is under it.
std::optional<Contents> narrow_to_leaf(HullTree tree, const Box& core, Box& region, std::optional<float> floor = {});

/// Cuts `region` back from a box that lies beside or above `core`. False if it must be left as it is and touches the
/// box.
bool keeps_clear(const LaneBox& obstacle, const Vec3& core, Box& region);

/// For a path that struck a shape's hull at `normal`. If that is an edge bevel's, it gives the normal of the slanted
/// plane that the path really crosses last.
Vec3 normal_past_bevel(const Volume& volume, Hull hull, Lanes from, Lanes to, const Vec3& normal);

/// A shape's six axial planes, as its hull has them.
Box axial_planes(const Volume& volume, Hull hull);
/// One of a shape's slanted planes, as its hull has it.
HullNode slanted_node(const Volume& volume, Hull hull, std::size_t index);

/// A box outside which a shape's hull is empty.
inline Box hull_bounds(const Shape& shape, Hull hull) { return narrow(grown(shape.bounds, widen(half_extents(hull)))); }

}  // namespace pmsim::goldsrc
