#include "world/box_index.hpp"

#include <algorithm>

#include "math/arithmetic.hpp"

namespace pmsim {
namespace {

Vec3 middle(const Box& box) { return box.mins * 0.5F + box.maxs * 0.5F; }

}  // namespace

BoxIndex::BoxIndex(std::span<const Box> boxes) {
    if (boxes.empty()) return;
    std::vector<Node> leaves;
    leaves.reserve(boxes.size());
    for (const Box& box : boxes) leaves.push_back({box, static_cast<std::uint32_t>(leaves.size())});
    nodes_.reserve(2 * leaves.size());
    build(leaves);
}

void BoxIndex::build(std::span<Node> leaves) {
    Node node = leaves.front();
    Box middles{middle(node.bounds), middle(node.bounds)};
    for (const Node& leaf : leaves) {
        node.bounds = joined(node.bounds, leaf.bounds);
        middles = joined(middles, {middle(leaf.bounds), middle(leaf.bounds)});
    }
    node.size = static_cast<std::uint32_t>(2 * leaves.size() - 1);
    nodes_.push_back(node);
    if (leaves.size() == 1) return;

    const Vec3 spread = middles.maxs - middles.mins;
    const std::size_t axis = spread.x >= std::max(spread.y, spread.z) ? 0 : (spread.y >= spread.z ? 1 : 2);
    const std::size_t half = leaves.size() / 2;
    std::ranges::nth_element(leaves, leaves.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [axis](const Node& leaf) { return middle(leaf.bounds)[axis]; });
    build(leaves.first(half));
    build(leaves.subspan(half));
}

void BoxIndex::query(const Box& region, std::vector<std::uint32_t>& found) const {
    found.clear();
    const Node* const end = nodes_.data() + nodes_.size();
    for (const Node* node = nodes_.data(); node != end;) {
        if (!touches(node->bounds, region)) {
            node += node->size;
            continue;
        }
        if (node->size == 1) found.push_back(node->item);
        ++node;
    }
    std::ranges::sort(found);
}

}  // namespace pmsim
