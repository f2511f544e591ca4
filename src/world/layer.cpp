#include "world/layer.hpp"

#include <algorithm>
#include <limits>

#include "math/arithmetic.hpp"

namespace pmsim {
namespace {

constexpr float far_away = std::numeric_limits<float>::max();
constexpr Box all_space{{-far_away, -far_away, -far_away}, {far_away, far_away, far_away}};

/// A compiler's hulls can stick out of the bounds that it stores, so the trees themselves are measured.
void add_filled_leaves(const std::vector<HullNode>& nodes, HullLink link, Box cell, Box& filled) {
    while (link >= 0) {
        if (joined(filled, cell) == filled) return;
        const HullNode& node = nodes[link];
        Box front = cell;
        if (node.axis != HullNode::slanted) {
            front.mins[node.axis] = std::max(cell.mins[node.axis], node.dist);
            cell.maxs[node.axis] = std::min(cell.maxs[node.axis], node.dist);
        }
        add_filled_leaves(nodes, node.front, front, filled);
        link = node.back;
    }
    if (static_cast<Contents>(link) != Contents::empty) filled = joined(filled, cell);
}

}  // namespace

Box reach(const Volume& volume) {
    Box box = narrow(volume.shape.bounds);
    if (!volume.model) return {highest(box.mins, all_space.mins), lowest(box.maxs, all_space.maxs)};
    if (volume.model->is_world) return all_space;
    for (const Hull hull : {Hull::point, Hull::standing, Hull::ducked})
        add_filled_leaves(*volume.model->nodes, volume.model->root(hull), all_space, box);
    return shifted(box, volume.model->origin);
}

}  // namespace pmsim
