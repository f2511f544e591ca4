#include <algorithm>
#include <span>

#include "engines/goldsrc/collision/hull_tree.hpp"

namespace pmsim {
namespace {

/// A sweep stops this far short of a plane, which is why a player at rest stands 1/32 above the floor.
constexpr float hull_clearance = 1.0F / 32;

/// A point of a path carries, in this lane, the fraction of the whole at which it lies.
constexpr int fraction_lane = 3;

enum class CutWidth : std::uint8_t { single, wide };

/// The fraction is built up through nested cuts. A one-pass clip would give other last bits, and near edges another
/// normal.
template <CutWidth Width>
class Walk {
public:
    Walk(HullTree tree, HullSweep& result) : tree_(tree), result_(result) {}

    void run(Lanes from, Lanes to) { descend(tree_.root, from, to + Lanes{0, 0, 0, 1}); }

private:
    /// False when the walk is over.
    bool descend(HullLink link, Lanes from, Lanes to) {
        bool ends_in_open = false;
        while (link >= 0) {
            const HullNode& node = tree_.nodes[link];
            const float a = height_over(node, from);
            const float b = height_over(node, to);
            const bool behind = a < 0;
            link = behind ? node.back : node.front;
            if (behind == (b < 0)) continue;

            const float share = std::clamp((behind ? a + hull_clearance : a - hull_clearance) / (a - b), 0.0F, 1.0F);
            const Lanes middle = cut(from, to, share);
            const HullLink beyond = behind ? node.front : node.back;
            if (link < 0) {
                enter_leaf(link);
            } else if (beyond < 0 && static_cast<Contents>(beyond) != Contents::solid) {
                // The rest of the path is in the open, so only the near part is left to walk.
                ends_in_open = true;
                to = middle;
                continue;
            } else if (!descend_near(link, from, middle)) {
                return false;
            }
            if (locate({tree_.nodes, beyond}, middle) == Contents::solid) {
                if (!result_.all_solid) strike(behind ? -node.normal : node.normal, from, to, share, middle);
                return false;
            }
            link = beyond;
            from = middle;
        }
        enter_leaf(link);
        if (ends_in_open) result_.all_solid = false;
        return true;
    }

    [[gnu::noinline]] bool descend_near(HullLink link, Lanes from, Lanes to) { return descend(link, from, to); }

    static Lanes cut(Lanes from, Lanes to, float share) {
        const Lanes path = to - from;
        const Lanes point = path * share + from;
        if constexpr (Width == CutWidth::single) return point;
        return to_lanes(narrow(widen(to_vector(path)) * widen(share) + widen(to_vector(from))), point[fraction_lane]);
    }

    void enter_leaf(HullLink leaf) {
        if (static_cast<Contents>(leaf) == Contents::solid) {
            result_.started_solid = true;
        } else {
            result_.all_solid = false;
        }
    }

    void strike(const Vec3& normal, Lanes from, Lanes to, float share, Lanes stop) {
        // In a map's merged tree, the point short of one plane can be inside another brush.
        while (locate(tree_, stop) == Contents::solid) {
            share = narrow(widen(share) - 0.05);
            if (!(share >= 0)) break;
            stop = cut(from, to, share);
        }
        result_.normal = normal;
        result_.fraction = stop[fraction_lane];
    }

    HullTree tree_;
    HullSweep& result_;
};

}  // namespace

HullSweep sweep_hull(HullTree tree, Lanes from, Lanes to) {
    HullSweep result;
    Walk<CutWidth::single>(tree, result).run(from, to);
    result.started_solid = result.started_solid || result.all_solid;
    if (result.started_solid) result.fraction = 0;
    return result;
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

std::optional<Vec3> probe_hull(HullTree tree, const Vec3& from, const Vec3& to) {
    HullSweep result;
    Walk<CutWidth::wide>(tree, result).run(to_lanes(from), to_lanes(to));
    return is_zero(result.normal) ? std::nullopt : std::optional(result.normal);
}

}  // namespace pmsim
