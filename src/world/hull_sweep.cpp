#include <algorithm>

#include "world/hull_tree.hpp"

namespace pmsim {
namespace {

/// A sweep stops this far short of a plane, which is why a player at rest stands 1/32 above the floor.
constexpr float hull_clearance = 1.0F / 32;

/// Part of a path, and the fractions of the whole at which it starts and ends.
struct Piece {
    Vec3 from;
    Vec3 to;
    float from_fraction;
    float to_fraction;
};

enum class CutWidth : std::uint8_t { single, wide };

/// The fraction is built up through nested cuts. A one-pass clip would give other last bits, and near edges another
/// normal.
template <CutWidth Width>
class Walk {
public:
    explicit Walk(HullTree tree) : tree_(tree) {}

    /// False when the walk is over.
    bool descend(HullLink link, Piece piece) {
        while (link >= 0) {
            const HullNode& node = tree_.nodes[link];
            const float a = height_over(node, piece.from);
            const float b = height_over(node, piece.to);
            const bool behind = a < 0;
            link = behind ? node.back : node.front;
            if (behind == (b < 0)) continue;

            const float share = std::clamp((behind ? a + hull_clearance : a - hull_clearance) / (a - b), 0.0F, 1.0F);
            const Piece near = cut(piece, share);
            if (!(link < 0 ? enter_leaf(link) : descend(link, near))) return false;
            link = behind ? node.front : node.back;
            if (locate({tree_.nodes, link}, near.to) == Contents::solid) {
                if (!result.all_solid) strike(behind ? -node.normal : node.normal, piece, share);
                return false;
            }
            piece.from = near.to;
            piece.from_fraction = near.to_fraction;
        }
        return enter_leaf(link);
    }

    HullSweep result;

private:
    static Piece cut(const Piece& piece, float share) {
        const Vec3 path = piece.to - piece.from;
        const Vec3 point = Width == CutWidth::wide ? narrow(widen(path) * widen(share) + widen(piece.from))
                                                   : path * share + piece.from;
        return {piece.from, point, piece.from_fraction,
                (piece.to_fraction - piece.from_fraction) * share + piece.from_fraction};
    }

    bool enter_leaf(HullLink leaf) {
        if (static_cast<Contents>(leaf) == Contents::solid) {
            result.started_solid = true;
        } else {
            result.all_solid = false;
        }
        return true;
    }

    void strike(const Vec3& normal, const Piece& piece, float share) {
        Piece near = cut(piece, share);
        // In a map's merged tree, the point short of one plane can be inside another brush.
        while (locate(tree_, near.to) == Contents::solid) {
            share = narrow(widen(share) - 0.05);
            if (!(share >= 0)) break;
            near = cut(piece, share);
        }
        result.normal = normal;
        result.fraction = near.to_fraction;
    }

    HullTree tree_;
};

}  // namespace

HullSweep sweep_hull(HullTree tree, const Vec3& from, const Vec3& to) {
    Walk<CutWidth::single> walk(tree);
    walk.descend(tree.root, {from, to, 0, 1});
    HullSweep& result = walk.result;
    result.started_solid = result.started_solid || result.all_solid;
    if (result.started_solid) result.fraction = 0;
    return result;
}

std::optional<Vec3> probe_hull(HullTree tree, const Vec3& from, const Vec3& to) {
    Walk<CutWidth::wide> walk(tree);
    walk.descend(tree.root, {from, to, 0, 1});
    return is_zero(walk.result.normal) ? std::nullopt : std::optional(walk.result.normal);
}

}  // namespace pmsim
