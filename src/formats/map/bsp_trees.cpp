#include "formats/map/bsp_trees.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace pmsim::maps {
namespace {

// Sweeps recurse, and visit a shared node once for each way to it. Real maps stay far below all three.
constexpr std::uint32_t deepest_tree = 2048;
constexpr std::uint32_t nodes_in_tree = 1 << 20;
constexpr std::uint64_t nodes_in_map = 1 << 24;

constexpr std::uint32_t being_measured = deepest_tree + 1;

/// The game's own codes end at -16. Compilers have more, such as -17 for `NULL`, and a leaf that keeps one is open.
constexpr std::int32_t lowest_contents = -32;

HullLink leaf_link(std::int32_t contents) {
    if (contents > -1 || contents < lowest_contents)
        throw Error(fmt::format("contents {} is out of range: expected -1 to {}", contents, lowest_contents));
    return contents;
}

HullNode node_on(const Bytes& plane) {
    const std::int32_t type = plane.i32(16);
    HullNode node{plane.vector(0), plane.f32(12)};
    if (!is_within_limit(node.normal) || !is_within_limit(node.dist))
        throw Error(fmt::format("expected its plane to be {}", within_limit_wanted));
    if (type < 0 || type > 5) throw Error(fmt::format("its plane's type {} is out of range: expected 0 to 5", type));
    node.axis = std::min(static_cast<std::uint32_t>(type), HullNode::slanted);
    return node;
}

template <class Read>
void for_each_record(const Lump& lump, std::string_view noun, Read read) {
    std::int64_t index = 0;
    try {
        for (; index < lump.count(); ++index) read(index);
    } catch (const Error& error) {
        throw Error(fmt::format("{} {}: {}", noun, index, error.what()));
    }
}

}  // namespace

BspTrees::BspTrees(const BspFile& file)
    : planes_(file.records(LumpId::planes)),
      point_nodes_(file.records(LumpId::nodes)),
      clip_nodes_(file.records(LumpId::clip_nodes)),
      leaves_(file.records(LumpId::leaves)),
      models_(file.records(LumpId::models)) {
    append(point_nodes_, "node", &BspTrees::node_link);
    append(clip_nodes_, "clip node", &BspTrees::clip_link);
    for_each_record(models_, "model", [&](std::int64_t model) { static_cast<void>(roots_of(model)); });
    extents_.resize(nodes_->size());
    for (std::size_t i = 0; i < nodes_->size(); ++i) measure(static_cast<HullLink>(i), 1);
}

CompiledModel BspTrees::model(std::int64_t number, const Vec3& origin) {
    CompiledModel model{nodes_, roots_of(number), origin};
    for (const Hull hull : {Hull::point, Hull::standing, Hull::ducked})
        nodes_in_use_ += measure(model.root(hull), 1).nodes;
    if (nodes_in_use_ > nodes_in_map)
        throw Error(fmt::format("the entities' trees together are past the limit of {} nodes", nodes_in_map));
    return model;
}

bool BspTrees::has_leaf(const CompiledModel& model, bool (*test)(Contents)) const {
    std::vector<HullLink> pending{model.root(Hull::point)};
    while (!pending.empty()) {
        const HullLink link = pending.back();
        pending.pop_back();
        if (link >= 0) {
            pending.insert(pending.end(), {(*nodes_)[link].front, (*nodes_)[link].back});
        } else if (test(static_cast<Contents>(link))) {
            return true;
        }
    }
    return false;
}

void BspTrees::append(const Lump& lump, std::string_view noun, HullLink (BspTrees::*link_to)(std::int32_t) const) {
    for_each_record(lump, noun, [&](std::int64_t index) {
        const Bytes record = lump[index];
        HullNode& node = nodes_->emplace_back(node_on(planes_[record.i32(0)]));
        node.front = (this->*link_to)(record.i16(4));
        node.back = (this->*link_to)(record.i16(6));
    });
}

HullLink BspTrees::node_link(std::int32_t child) const {
    if (child < 0) return leaf_link(leaves_[-1 - child].i32(0));
    point_nodes_.check(child);
    return child;
}

HullLink BspTrees::clip_link(std::int32_t child) const {
    if (child < 0) return leaf_link(child);
    clip_nodes_.check(child);
    return static_cast<HullLink>(point_nodes_.count() + child);
}

HullLink BspTrees::clip_root(std::int32_t root) const {
    // A compiler notes where a tree will start, and writes no node if the model has nothing for that hull.
    return root == clip_nodes_.count() ? static_cast<HullLink>(Contents::empty) : clip_link(root);
}

std::array<HullLink, hull_count> BspTrees::roots_of(std::int64_t model) const {
    const Bytes roots = models_[model].part(36, 16);
    return {node_link(roots.i32(0)), clip_root(roots.i32(4)), clip_root(roots.i32(12)), clip_root(roots.i32(8))};
}

BspTrees::Extent BspTrees::measure(HullLink link, std::uint32_t depth) {
    if (link < 0) return {};
    Extent& extent = extents_[link];
    if (extent.depth == being_measured) {
        const bool is_clip = link >= point_nodes_.count();
        throw Error(fmt::format("a tree loops: {} {} leads back to itself", is_clip ? "clip node" : "node",
                                is_clip ? link - point_nodes_.count() : link));
    }
    if (extent.depth == 0 && depth <= deepest_tree) {
        extent.depth = being_measured;
        const Extent front = measure((*nodes_)[link].front, depth + 1);
        const Extent back = measure((*nodes_)[link].back, depth + 1);
        extent = {1 + std::max(front.depth, back.depth), 1 + front.nodes + back.nodes};
    }
    if (std::max(depth, extent.depth) > deepest_tree)
        throw Error(fmt::format("a tree loops or is past the limit of {} levels", deepest_tree));
    if (extent.nodes > nodes_in_tree)
        throw Error(
            fmt::format("a tree is past the limit of {} nodes once its shared parts are written out", nodes_in_tree));
    return extent;
}

}  // namespace pmsim::maps
