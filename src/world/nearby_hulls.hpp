#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "pmsim/world/world.hpp"

#include "world/hull_tree.hpp"
#include "world/vicinity.hpp"

namespace pmsim {

/// One layer's hulls of one size, cut down to the planes that pass near the player. On open ground that is a single
/// plane, however large the world. It is a cache: no answer depends on what it held before.
template <class Item>
class NearbyHulls {
public:
    struct Entry {
        const Item* item;
        HullLink root;
        Vec3 origin;  ///< To be taken from a point before asking the tree.
    };

    NearbyHulls(const Layer<Item>& layer, Hull hull) : layer_(&layer), hull_(hull) {}

    /// In the layer's order, and valid until the next call.
    std::span<const Entry> along(const Vec3& from, const Vec3& to) {
        if (!vicinity_.covers(from, to)) [[unlikely]]
            gather(from, to);
        return entries_;
    }

    std::span<const Entry> at(const Vec3& point) { return along(point, point); }

    [[nodiscard]] HullTree tree(const Entry& entry) const { return {nodes_.data(), entry.root}; }

    [[nodiscard]] Contents contents(const Entry& entry, const Vec3& point) const {
        return locate(tree(entry), point - entry.origin);
    }

private:
    /// Tall enough to hold a step up and the edge-friction probe below the feet at once.
    static constexpr Vec3 margin{64, 64, 96};

    [[gnu::noinline]] void gather(const Vec3& from, const Vec3& to) {
        const Box region = vicinity_.move_to(from, to, margin);
        layer_->query(grown(region, half_extents(hull_)), found_);
        entries_.clear();
        nodes_.clear();
        for (const std::uint32_t position : found_) {
            const Item& item = (*layer_)[position];
            const HullLink root = append_hull(item, hull_, region, nodes_);
            if (root == static_cast<HullLink>(Contents::empty)) continue;
            entries_.push_back({&item, root, item.model ? item.model->origin : Vec3{}});
        }
    }

    const Layer<Item>* layer_;
    Hull hull_;
    Vicinity vicinity_;
    std::vector<Entry> entries_;
    std::vector<HullNode> nodes_;
    std::vector<std::uint32_t> found_;
};

}  // namespace pmsim
