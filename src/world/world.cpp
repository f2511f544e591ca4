#include "world/world.hpp"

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

bool begins_once_trigger(const Trigger& brush) { return brush.once && !brush.continues; }

std::vector<Trigger> numbered(std::vector<Trigger> brushes) {
    std::uint32_t once_count = 0;
    for (Trigger& brush : brushes) {
        if (begins_once_trigger(brush)) ++once_count;
        if (brush.once) brush.once_number = once_count - 1;
    }
    for (auto i = static_cast<std::uint32_t>(brushes.size()); i-- > 0;) {
        const bool is_last = i + 1 == brushes.size() || !brushes[i + 1].continues;
        brushes[i].last_brush = is_last ? Slot<Trigger>::at(i) : brushes[i + 1].last_brush;
    }
    return brushes;
}

}  // namespace

Box reach(const Volume& volume) {
    Box box = narrow(volume.shape.bounds);
    if (!volume.model) return {highest(box.mins, all_space.mins), lowest(box.maxs, all_space.maxs)};
    if (volume.model->is_world) return all_space;
    for (const HullLink root : volume.model->roots) add_filled_leaves(*volume.model->nodes, root, all_space, box);
    return shifted(box, volume.model->origin);
}

World::World(WorldParts parts)
    : solids(std::move(parts.solids)),
      liquids(std::move(parts.liquids)),
      ladders(std::move(parts.ladders)),
      triggers(numbered(std::move(parts.triggers))),
      once_count(std::ranges::count_if(triggers.items(), begins_once_trigger)) {}

}  // namespace pmsim
