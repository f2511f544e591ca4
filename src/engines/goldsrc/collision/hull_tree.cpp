#include "engines/goldsrc/collision/hull_tree.hpp"

#include <algorithm>
#include <span>

#include "engines/goldsrc/collision/clearing.hpp"

namespace pmsim::goldsrc {
namespace {

constexpr auto empty_leaf = static_cast<HullLink>(Contents::empty);
constexpr auto solid_leaf = static_cast<HullLink>(Contents::solid);

enum class Side : std::uint8_t { front, back, both };

Side side_of(const HullNode& node, const Box& region) {
    Vec3 least = region.mins;
    Vec3 greatest = region.maxs;
    if (node.axis == HullNode::slanted) {
        if (node.normal.x < 0) std::swap(least.x, greatest.x);
        if (node.normal.y < 0) std::swap(least.y, greatest.y);
        if (node.normal.z < 0) std::swap(least.z, greatest.z);
    }
    // Rounding never reverses an order, so these two corners bound the height of every point in the region.
    if (height_over(node, least) >= 0) return Side::front;
    return height_over(node, greatest) < 0 ? Side::back : Side::both;
}

/// A shape's hull is a chain: outside each plane is empty, inside it is the next, and inside the last is solid.
class Chain {
public:
    Chain(const Box& region, std::vector<HullNode>& nodes) : region_(region), nodes_(nodes), first_(nodes.size()) {}

    /// False when the region is wholly outside the plane, and so clear of the shape.
    bool add(HullNode node, Side inside) {
        const Side side = side_of(node, region_);
        if (side != Side::both) return side == inside;
        const auto next = static_cast<HullLink>(nodes_.size() + 1);
        node.front = inside == Side::front ? next : empty_leaf;
        node.back = inside == Side::back ? next : empty_leaf;
        nodes_.push_back(node);
        return true;
    }

    HullLink close() {
        if (nodes_.size() == first_) return solid_leaf;
        HullNode& last = nodes_.back();
        (last.front == empty_leaf ? last.back : last.front) = solid_leaf;
        return static_cast<HullLink>(first_);
    }

    HullLink abandon() {
        nodes_.resize(first_);
        return empty_leaf;
    }

private:
    const Box& region_;
    std::vector<HullNode>& nodes_;
    std::size_t first_;
};

HullLink append_shape(const Volume& volume, Hull hull, const Box& region, std::vector<HullNode>& nodes) {
    if (!volume.hulls.has(hull)) return empty_leaf;
    const Box bounds = axial_planes(volume, hull);
    Chain chain(region, nodes);
    for (std::uint32_t axis = 0; axis < 3; ++axis) {
        // Axial planes always face the positive way. A point exactly on a top face is thus outside, and one exactly
        // on a bottom face inside.
        Vec3 normal;
        normal[axis] = 1;
        if (!chain.add({normal, bounds.maxs[axis], axis}, Side::back)) return chain.abandon();
        if (!chain.add({normal, bounds.mins[axis], axis}, Side::front)) return chain.abandon();
    }
    for (std::size_t i = 0; i < volume.shape.slanted.size(); ++i) {
        if (!chain.add(slanted_node(volume, hull, i), Side::back)) return chain.abandon();
    }
    return chain.close();
}

/// Its solid leaves become `Solid`.
template <HullLink Solid>
HullLink append_compiled(const HullNode* source, HullLink link, const Box& region, std::vector<HullNode>& nodes) {
    while (link >= 0) {
        HullNode node = source[link];
        const Side side = side_of(node, region);
        if (side != Side::both) {
            link = side == Side::front ? node.front : node.back;
            continue;
        }
        node.front = append_compiled<Solid>(source, node.front, region, nodes);
        node.back = append_compiled<Solid>(source, node.back, region, nodes);
        // A cut between two like leaves changes nothing, unless they are solid: there it can count as an impact.
        if (node.front == node.back && node.front != solid_leaf) return node.front;
        nodes.push_back(node);
        return static_cast<HullLink>(nodes.size() - 1);
    }
    return link == solid_leaf ? Solid : link;
}

/// Brings in the sides of `region` that face a slanted plane, each by the same share, until it is on the core's side.
void keep_to_side(const HullNode& node, Side side, const Box& core, Box& region) {
    if (side_of(node, region) == side) return;
    Vec3 near;
    Vec3 far;
    const auto faces_up = [&](std::size_t axis) { return (node.normal[axis] < 0) == (side == Side::front); };
    for (std::size_t axis = 0; axis < 3; ++axis) {
        near[axis] = (faces_up(axis) ? core.maxs : core.mins)[axis];
        far[axis] = (faces_up(axis) ? region.maxs : region.mins)[axis];
    }
    const float height = height_over(node, near);
    const Vec3 corner = near + (far - near) * (0.99F * height / (height - height_over(node, far)));
    for (std::size_t axis = 0; axis < 3; ++axis) (faces_up(axis) ? region.maxs : region.mins)[axis] = corner[axis];
    if (side_of(node, region) != side) region = core;
}

}  // namespace

Box axial_planes(const Volume& volume, Hull hull) {
    Box bounds = hull_bounds(volume.shape, hull);
    for (const std::size_t position : volume.unmoved_planes) {
        if (position >= axial_plane_count) break;
        const std::size_t axis = position / 2;
        if (position % 2 == 0) {
            bounds.maxs[axis] = narrow(volume.shape.bounds.maxs[axis]);
        } else {
            bounds.mins[axis] = narrow(volume.shape.bounds.mins[axis]);
        }
    }
    return bounds;
}

HullNode slanted_node(const Volume& volume, Hull hull, std::size_t index) {
    const Plane& plane = volume.shape.slanted[index];
    const bool stays = std::ranges::binary_search(volume.unmoved_planes, axial_plane_count + index);
    const double growth = stays ? 0 : dot(magnitudes(plane.normal), widen(half_extents(hull)));
    return {narrow(plane.normal), narrow(plane.dist + growth)};
}

std::array<HullNode, axial_plane_count> box_hull(const Box& box) {
    std::array<HullNode, axial_plane_count> nodes;
    for (std::uint32_t axis = 0; axis < 3; ++axis) {
        Vec3 normal;
        normal[axis] = 1;
        const auto first = static_cast<HullLink>(2 * axis);
        nodes[first] = {normal, box.maxs[axis], axis, empty_leaf, first + 1};
        nodes[first + 1] = {normal, box.mins[axis], axis, axis < 2 ? first + 2 : solid_leaf, empty_leaf};
    }
    return nodes;
}

std::optional<Contents> narrow_to_leaf(HullTree tree, const Box& core, Box& region, std::optional<float> floor) {
    HullLink link = tree.root;
    while (link >= 0) {
        const HullNode& node = tree.nodes[link];
        if (node.axis == 2 && node.dist == floor && node.normal == Vec3{0, 0, 1}) {
            link = node.back;
            continue;
        }
        const Side side = side_of(node, core);
        if (side == Side::both) return std::nullopt;
        link = side == Side::back ? node.back : node.front;
        if (node.axis == HullNode::slanted) {
            keep_to_side(node, side, core, region);
        } else if (side == Side::front) {
            region.mins[node.axis] = std::max(region.mins[node.axis], node.dist);
        } else if (region.maxs[node.axis] >= node.dist) {
            region.maxs[node.axis] = just_below(node.dist);
        }
    }
    return static_cast<Contents>(link);
}

bool keeps_clear(const LaneBox& obstacle, const Vec3& core, Box& region) {
    LaneBox clearing = to_lanes(region);
    if (!touches(obstacle, clearing)) return true;
    // What lies below may be a floor, whose own plane must bound the region.
    const LaneBox column{obstacle.mins, Lanes{obstacle.maxs[0], obstacle.maxs[1], FLT_MAX, 0}};
    if (!cut_back(clearing, {to_lanes(core), to_lanes(core)}, column)) return false;
    region = {to_vector(clearing.mins), to_vector(clearing.maxs)};
    return true;
}

HullLink append_hull(const Volume& volume, Hull hull, const Box& region, std::vector<HullNode>& nodes) {
    if (!volume.model) return append_shape(volume, hull, region, nodes);
    const CompiledModel& model = *volume.model;
    return append_compiled<solid_leaf>(model.nodes->data(), model.root(hull), shifted(region, -model.origin), nodes);
}

HullLink append_hull(const Liquid& liquid, Hull hull, const Box& region, std::vector<HullNode>& nodes) {
    const CompiledModel* model = liquid.model.get();
    if (model == nullptr || !model->is_world)
        return append_hull(static_cast<const Volume&>(liquid), hull, region, nodes);
    return append_compiled<empty_leaf>(model->nodes->data(), model->root(hull), region, nodes);
}

Vec3 normal_past_bevel(const Volume& volume, Hull hull, Lanes from, Lanes to, const Vec3& normal) {
    const Shape& shape = volume.shape;
    const auto was_struck = [&](const Plane& bevel) { return narrow(bevel.normal) == normal; };
    if (std::ranges::none_of(std::span(shape.slanted).subspan(shape.face_count), was_struck)) return normal;
    Vec3 last = normal;
    float latest = -1;
    for (std::size_t i = 0; i < shape.slanted.size(); ++i) {
        const HullNode node = slanted_node(volume, hull, i);
        const float a = height_over(node, from);
        const float b = height_over(node, to);
        if (a >= 0 && b < 0 && a / (a - b) > latest) {
            latest = a / (a - b);
            last = node.normal;
        }
    }
    return last;
}

}  // namespace pmsim::goldsrc
