#pragma once

#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include "world/four_planes.hpp"
#include "world/shortlist.hpp"
#include "world/world.hpp"

namespace pmsim {

/// A plane of a shape, rounded to an engine's kind of number. The inside is where normal · p ≤ dist.
template <class Number = float>
struct RoundedPlane {
    Vector3<Number> normal;
    Number dist = 0;

    /// Moved out by a box that is measured from its origin, so that a question about the box is one about that point.
    [[nodiscard]] RoundedPlane moved_out(const Bounds<Number>& box) const {
        const Vector3<Number> corner{normal.x < 0 ? box.maxs.x : box.mins.x, normal.y < 0 ? box.maxs.y : box.mins.y,
                                     normal.z < 0 ? box.maxs.z : box.mins.z};
        return {normal, dist - dot(corner, normal)};
    }

    /// Positive outside.
    [[nodiscard]] Number height(const Vector3<Number>& point) const { return dot(point, normal) - dist; }
};

/// One layer's convex shapes near a moving box, for the engines that sweep a box against planes. A shape keeps the
/// order of its planes, bevels included, but not those that the box stays well behind: open ground is a single plane,
/// and a shape with none left holds the whole move. It is a cache: no answer depends on what it held before.
/// `Stored` may also be `FourPlanes`, and an entry then counts in those.
template <class Item, class Number = float, class Stored = RoundedPlane<Number>>
class NearbyPlanes {
public:
    using Point = Vector3<Number>;

    struct Entry {
        Slot<Item> slot;
        std::uint32_t first_plane;
        std::uint32_t plane_count;
    };

    /// One query of the index serves until the box has gone `margin` further. What is left out is more than a 32nd
    /// of that away, which must exceed the distance that the engine keeps from surfaces.
    NearbyPlanes(const Layer<Item>& layer, float margin) : layer_(&layer), candidates_(margin) {}

    /// In the layer's order, and valid until the next call.
    std::span<const Entry> along(const Bounds<Number>& box, const Point& from, const Point& to) {
        if (layer_->empty()) return {};
        const LaneBox swept = swept_by({lanes_of(box.mins), lanes_of(box.maxs)}, lanes_of(from), lanes_of(to));
        const auto listed = candidates_.around(swept, [this](auto&&... where) { gather(where...); });
        Entry* last = touched_.data();
        for (const Candidate& candidate : listed) {
            if (touches(candidate.reach, swept)) *last++ = candidate.entry;
        }
        return {touched_.data(), last};
    }

    std::span<const Entry> at(const Bounds<Number>& box, const Point& origin) { return along(box, origin, origin); }

    [[nodiscard]] const Item& item(const Entry& entry) const { return (*layer_)[entry.slot]; }

    [[nodiscard]] std::span<const Stored> planes(const Entry& entry) const {
        return {planes_.data() + entry.first_plane, entry.plane_count};
    }

    void prefetch_lists() const {
        candidates_.prefetch_listed();
        prefetch_items(touched_);
        prefetch_items(planes_);
    }

private:
    struct Candidate {
        LaneBox reach;
        Entry entry;
    };

    static Lanes lanes_of(const Point& point) { return to_lanes(converted<float>(point)); }

    void gather(const Box& region, const Vec3& slack, std::vector<Candidate>& candidates) {
        layer_->query(region, found_);
        planes_.clear();
        for (const std::uint32_t position : found_) {
            const auto slot = Slot<Item>::at(position);
            const Item& item = (*layer_)[slot];
            if (!item.hulls.has(Hull::standing)) continue;
            const auto first = static_cast<std::uint32_t>(planes_.size());
            if (add_planes(item.shape, widen(region))) {
                const Entry entry{slot, first, static_cast<std::uint32_t>(planes_.size()) - first};
                candidates.push_back({to_lanes(grown(reach(item), slack)), entry});
            } else {
                planes_.resize(first);
            }
        }
        touched_.resize(candidates.size());
    }

    /// False when the region is wholly outside one of them, and so clear of the shape.
    bool add_planes(const Shape& shape, const Box64& region) {
        const Vec3d centre = (region.mins + region.maxs) * 0.5;
        std::size_t count = 0;
        const auto add = [&](const Plane& plane) {
            const double height = dot(centre, plane.normal) - plane.dist;
            const double spread = dot(region.maxs - centre, magnitudes(plane.normal));
            if (height >= -spread) store(count++, converted<Number>(plane.normal), static_cast<Number>(plane.dist));
            return height <= spread;
        };
        using enum Direction;
        for (const Direction facing : {plus_x, minus_x, plus_y, minus_y, plus_z, minus_z})
            add(bounding_plane(shape.bounds, facing));
        return std::ranges::all_of(shape.slanted, add);
    }

    /// `place` counts the shape's planes so far.
    void store([[maybe_unused]] std::size_t place, const Point& normal, Number dist) {
        if constexpr (std::is_same_v<Stored, FourPlanes>) {
            if (place % 4 == 0) planes_.emplace_back();
            planes_.back().set(place % 4, normal, dist);
        } else {
            planes_.push_back({normal, dist});
        }
    }

    const Layer<Item>* layer_;
    Shortlist<Candidate> candidates_;
    std::vector<Entry> touched_;
    std::vector<Stored> planes_;
    std::vector<std::uint32_t> found_;
};

}  // namespace pmsim
