#pragma once

#include <algorithm>
#include <vector>

#include "engines/goldsrc/collision/collision.hpp"

// GoldSrc's questions answered the slow way: every solid, every plane, one float at a time, and nothing remembered.
namespace pmsim::test {

using goldsrc::HullSweep;
using goldsrc::HullTrace;

class PlainHull {
public:
    PlainHull(const Volume& volume, Hull hull) {
        if (volume.model) {
            nodes_ = *volume.model->nodes;
            root_ = volume.model->roots[static_cast<std::size_t>(hull)];
            origin_ = volume.model->origin;
        } else {
            root_ = goldsrc::append_hull(volume, hull, {{-1e9F, -1e9F, -1e9F}, {1e9F, 1e9F, 1e9F}}, nodes_);
        }
    }

    [[nodiscard]] bool holds(const Vec3& point) const { return is_solid(root_, point - origin_); }

    [[nodiscard]] HullSweep sweep(const Vec3& from, const Vec3& to) const {
        HullSweep result;
        walk(root_, from - origin_, to - origin_, 0, 1, result);
        result.started_solid = result.started_solid || result.all_solid;
        if (result.started_solid) result.fraction = 0;
        return result;
    }

private:
    [[nodiscard]] bool is_solid(HullLink link, const Vec3& point) const {
        while (link >= 0) link = goldsrc::height_over(nodes_[link], point) < 0 ? nodes_[link].back : nodes_[link].front;
        return static_cast<Contents>(link) == Contents::solid;
    }

    bool walk(HullLink link, const Vec3& p, const Vec3& q, float f, float g, HullSweep& result) const {
        if (link < 0) {
            result.started_solid = result.started_solid || is_solid(link, p);
            result.all_solid = result.all_solid && is_solid(link, p);
            return true;
        }
        const HullNode& node = nodes_[link];
        const float a = goldsrc::height_over(node, p);
        const float b = goldsrc::height_over(node, q);
        const auto [near, far] = a < 0 ? std::pair(node.back, node.front) : std::pair(node.front, node.back);
        if ((a < 0) == (b < 0)) return walk(near, p, q, f, g, result);
        float s = std::clamp((a < 0 ? a + 0.03125F : a - 0.03125F) / (a - b), 0.0F, 1.0F);
        if (!walk(near, p, (q - p) * s + p, f, (g - f) * s + f, result)) return false;
        if (!is_solid(far, (q - p) * s + p)) return walk(far, (q - p) * s + p, q, (g - f) * s + f, g, result);
        if (result.all_solid) return false;
        while (is_solid(root_, (q - p) * s + p) && narrow(s - 0.05) >= 0) s = narrow(s - 0.05);
        result.normal = a < 0 ? -node.normal : node.normal;
        result.fraction = (g - f) * s + f;
        return false;
    }

    std::vector<HullNode> nodes_;
    HullLink root_ = 0;
    Vec3 origin_;
};

template <class Item>
Slot<Item> plain_first_holding(const Layer<Item>& layer, Hull hull, const Vec3& point) {
    for (std::uint32_t i = 0; i < layer.items().size(); ++i) {
        if (PlainHull(layer.items()[i], hull).holds(point)) return Slot<Item>::at(i);
    }
    return {};
}

inline HullTrace plain_sweep(const World& world, Hull hull, const Vec3& from, const Vec3& to) {
    HullTrace best{.end = to};
    for (std::uint32_t i = 0; i < world.solids.items().size(); ++i) {
        const auto solid = Slot<Solid>::at(i);
        const HullSweep hit = PlainHull(world.solids[solid], hull).sweep(from, to);
        if (hit.fraction < best.fraction)
            best = {hit.fraction, (to - from) * hit.fraction + from, hit.normal, hit.started_solid, hit.all_solid,
                    solid};
    }
    if (!best.solid || world.solids[best.solid].model || best.started_solid) return best;
    best.normal = goldsrc::normal_past_bevel(world.solids[best.solid], hull, to_lanes(from), to_lanes(to), best.normal);
    while (best.fraction > 0 && plain_first_holding(world.solids, hull, best.end)) {
        best.fraction = std::max(best.fraction - 0.05F, 0.0F);
        best.end = (to - from) * best.fraction + from;
    }
    return best;
}

}  // namespace pmsim::test
