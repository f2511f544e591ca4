#pragma once

#include <vector>

#include "pmsim/world/volume.hpp"

#include "math/arithmetic.hpp"

// GoldSrc's questions of one hull.
namespace pmsim {

struct HullTree {
    const HullNode* nodes = nullptr;
    HullLink root = static_cast<HullLink>(Contents::empty);
};

struct HullSweep {
    float fraction = 1;
    Vec3 normal;
    bool started_solid = false;
    bool all_solid = true;
};

inline float height_over(const HullNode& node, const Vec3& point) {
    if (node.axis != HullNode::slanted) return point[node.axis] - node.dist;
    return narrow(dot(widen(node.normal), widen(point)) - widen(node.dist));
}

inline Contents locate(HullTree tree, const Vec3& point) {
    HullLink link = tree.root;
    while (link >= 0) {
        const HullNode& node = tree.nodes[link];
        link = height_over(node, point) < 0 ? node.back : node.front;
    }
    return static_cast<Contents>(link);
}

HullSweep sweep_hull(HullTree tree, const Vec3& from, const Vec3& to);

/// The normal at the first impact, by the arithmetic of the game's ladder probe.
std::optional<Vec3> probe_hull(HullTree tree, const Vec3& from, const Vec3& to);

/// Appends the part of a volume's hull that matters within `region`, and returns its root. A plane that has the whole
/// region on one side is left out, since no path within the region can cross it: sweeps there keep their bits.
HullLink append_hull(const Volume& volume, Hull hull, const Box& region, std::vector<HullNode>& nodes);

}  // namespace pmsim
