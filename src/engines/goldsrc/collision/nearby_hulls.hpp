#pragma once

#include <algorithm>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/prefetch.hpp"
#include "engines/goldsrc/collision/hull_tree.hpp"
#include "world/vicinity.hpp"
#include "world/world.hpp"

namespace pmsim::goldsrc {

/// One layer's hulls of one size, cut down to the planes that pass near the player. On open ground that is a single
/// plane, however large the world. It is a cache: no answer depends on what it held before.
template <class Item>
class NearbyHulls {
public:
    struct Entry {
        LaneBox reach;  ///< A path that does not touch it meets nothing of this hull.
        Lanes origin;   ///< To be taken from a point before asking the tree.
        const Item* item;
        Slot<Item> slot;
        HullLink root;
    };

    NearbyHulls(const Layer<Item>& layer, Hull hull) : layer_(&layer), hull_(hull), exists_(!layer.empty()) {}

    /// True only if the path meets nothing. It is a quick test, which can miss a path that is clear.
    [[nodiscard]] bool is_clear(const LaneBox& path) const { return encloses(clearing_, path); }

    /// In the layer's order, and valid until the next call.
    const std::vector<Entry>& along(const LaneBox& path) {
        if (!vicinity_.covers(path)) [[unlikely]]
            gather(path.mins, path.maxs);
        return entries_;
    }

    const std::vector<Entry>& at(Lanes point) { return along({point, point}); }

    [[nodiscard]] HullTree tree(const Entry& entry) const { return {nodes_.data(), entry.root}; }

    [[nodiscard]] Contents contents(const Entry& entry, Lanes point) const {
        return touches(entry.reach, {point, point}) ? locate(tree(entry), point - entry.origin) : Contents::empty;
    }

    /// The first whose entry holds the point and `counts`.
    template <class Filter>
    Slot<Item> first_holding(Lanes point, Filter counts) {
        if (is_clear({point, point})) return {};
        for (const Entry& entry : at(point)) {
            if (counts(entry) && contents(entry, point) == Contents::solid) return entry.slot;
        }
        return {};
    }

    Slot<Item> first_holding(Lanes point) {
        return first_holding(point, [](const Entry&) { return true; });
    }

    Slot<Item> first_holding_after(Lanes point, Slot<Item> after) {
        return first_holding(point, [after](const Entry& entry) { return entry.slot > after; });
    }

    /// For a core within what has been gathered. Cuts `region` down round it, to where a path crosses no plane.
    /// False if the core is not in the open.
    bool narrow_to_open(const Vec3& core, Box& region) const {
        return std::ranges::all_of(entries_, [&](const Entry& entry) {
            return keeps_clear(entry.reach, core, region) ||
                   (!any(entry.origin != 0) && narrow_to_leaf(tree(entry), {core, core}, region) == Contents::empty);
        });
    }

    /// `narrow_to_open` must have given it.
    void set_clearing(const Box& open) { clearing_ = to_lanes(open); }

    /// What has been gathered.
    [[nodiscard]] Box covered() const { return vicinity_.covered(); }
    [[nodiscard]] Hull hull() const { return hull_; }

    /// False when the whole world has nothing in this layer.
    [[nodiscard]] bool exists() const { return exists_; }

    void prefetch_clearing() const { prefetch(exists_, clearing_); }
    void prefetch_lists() const {
        prefetch_items(entries_);
        prefetch_items(nodes_);
    }

private:
    /// Tall enough to hold a step up and the edge-friction probe below the feet at once.
    static constexpr Vec3 margin{64, 64, 96};

    /// No more than half the margin, so that no rounding leaves the path outside.
    static constexpr float longest_lead = 32;

    // Where there are few solids they are gathered from farther off, and so less often.
    static constexpr float widest_scale = 16;
    static constexpr std::size_t few = 5;
    static constexpr std::size_t many = 12;

    [[gnu::noinline]] void gather(Lanes mins, Lanes maxs) {
        // A player mostly goes on as before, so more is gathered ahead. Questions about crates go to and fro.
        const Vec3 way_out = vicinity_.way_out_to({mins, maxs});
        const Vec3 heading = dot(way_out, std::exchange(last_way_out_, way_out)) > 0 ? way_out : Vec3{};
        gather_within(mins, maxs, heading);
        if constexpr (std::is_same_v<Item, Solid>) {
            while (scale_ > 1 && found_.size() + nodes_.size() > many) {
                scale_ /= 2;
                gather_within(mins, maxs, heading);
            }
            if (scale_ < widest_scale && found_.size() + nodes_.size() <= few) scale_ *= 2;
        }
        // Paths mostly go down to the ground, so the top of one is the likeliest to be in the open.
        Box clearing = vicinity_.covered();
        clearing_ = to_lanes(narrow_to_open(to_vector(maxs), clearing) ? clearing : nowhere);
    }

    void gather_within(Lanes mins, Lanes maxs, const Vec3& heading) {
        const Vec3 lead = heading * (longest_lead * scale_);
        const Box region = vicinity_.move_to(to_vector(mins) + lead, to_vector(maxs) + lead, margin * scale_);
        layer_->query(grown(region, half_extents(hull_)), found_);
        // Each cut of a path can round past the path's end by 2^-23 of its length, and a hull has few enough planes.
        const Vec3 overshoot = (region.maxs - region.mins) * 0x1p-14F;
        entries_.clear();
        nodes_.clear();
        for (const std::uint32_t position : found_) {
            const auto slot = Slot<Item>::at(position);
            const Item& item = (*layer_)[slot];
            const HullLink root = append_hull(item, hull_, region, nodes_);
            if (root == static_cast<HullLink>(Contents::empty)) continue;
            const Box reach = item.model ? region : grown(hull_bounds(item.shape, hull_), overshoot);
            const Vec3 origin = item.model ? item.model->origin : Vec3{};
            entries_.push_back({to_lanes(reach), to_lanes(origin), &item, slot, root});
        }
    }

    const Layer<Item>* layer_;
    Hull hull_;
    bool exists_;
    float scale_ = 1;
    Vec3 last_way_out_;
    LaneBox clearing_ = to_lanes(nowhere);
    Vicinity vicinity_;
    std::vector<Entry> entries_;
    std::vector<HullNode> nodes_;
    std::vector<std::uint32_t> found_;
};

}  // namespace pmsim::goldsrc
