#pragma once

#include <algorithm>
#include <optional>

#include "engines/goldsrc/arithmetic.hpp"
#include "engines/goldsrc/collision/hull_tree.hpp"

namespace pmsim::goldsrc {

/// A sweep stops this far short of a plane, which is why a player at rest stands 1/32 above the floor.
inline constexpr float hull_clearance = 1.0F / 32;

/// A point of a path carries, in this lane, the fraction of the whole at which it lies.
inline constexpr int fraction_lane = 3;

struct HullSweep {
    Vec3 normal;
    float fraction = 1;
    bool started_solid = false;
    bool all_solid = true;
};

/// How the player's own sweep cuts a path, and backs away from a cut that is inside a solid.
template <class A>
struct PlayerCuts {
    static Lanes cut(Lanes from, Lanes to, Wide<A> share) { return A::cut(from, to, share); }
    static Wide<A> backed_off(Wide<A> share) { return narrow(widen(narrow(share)) - 0.05); }
};

template <class A>
struct ServerCuts {
    static Lanes cut(Lanes from, Lanes to, Wide<A> share) { return A::server_cut(from, to, share); }
    static Wide<A> backed_off(Wide<A> share) { return share - 0.1F; }
};

/// The fraction is built up through nested cuts. A one-pass clip would give other last bits, and near edges another
/// normal.
template <class A, class Cuts>
class HullWalk {
public:
    HullWalk(HullTree tree, HullSweep& result) : tree_(tree), result_(result) {}

    void run(Lanes from, Lanes to) { descend(tree_.root, from, to + Lanes{0, 0, 0, 1}); }

private:
    /// False when the walk is over.
    bool descend(HullLink link, Lanes from, Lanes to) {
        bool ends_in_open = false;
        while (link >= 0) {
            const HullNode& node = tree_.nodes[link];
            const auto a = A::stored(height_over<Wide<A>>(node, from));
            const auto b = A::stored(height_over<Wide<A>>(node, to));
            const bool behind = a < 0;
            link = behind ? node.back : node.front;
            if (behind == (b < 0)) continue;

            const Wide<A> share = share_short_of_plane(a, b);
            const Lanes middle = Cuts::cut(from, to, share);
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

    /// For a path whose ends stand at these heights, on either side of a plane.
    static Wide<A> share_short_of_plane(Wide<A> a, Wide<A> b) {
        // Most paths start on the surface that they meet, and need no division.
        if (a >= 0 ? a <= hull_clearance : a > -hull_clearance) return 0;
        if (a == -hull_clearance) return -0.0F;
        return std::clamp<Wide<A>>(A::stored((a < 0 ? a + hull_clearance : a - hull_clearance) / (a - b)), 0, 1);
    }

    [[gnu::noinline]] bool descend_near(HullLink link, Lanes from, Lanes to) { return descend(link, from, to); }

    void enter_leaf(HullLink leaf) {
        if (static_cast<Contents>(leaf) == Contents::solid) {
            result_.started_solid = true;
        } else {
            result_.all_solid = false;
        }
    }

    void strike(const Vec3& normal, Lanes from, Lanes to, Wide<A> share, Lanes stop) {
        // In a map's merged tree, the point short of one plane can be inside another brush.
        while (locate(tree_, stop) == Contents::solid) {
            share = Cuts::backed_off(share);
            if (!(share >= 0)) break;
            stop = Cuts::cut(from, to, share);
        }
        result_.normal = by_parts(normal);
        result_.fraction = stop[fraction_lane];
    }

    HullTree tree_;
    HullSweep& result_;
};

/// The fourth lanes of the ends are zero.
template <class A>
HullSweep sweep_hull(HullTree tree, Lanes from, Lanes to) {
    HullSweep result;
    HullWalk<A, PlayerCuts<A>>(tree, result).run(from, to);
    result.started_solid = result.started_solid || result.all_solid;
    if (result.started_solid) result.fraction = 0;
    return result;
}

/// As the server sweeps a hull. A path that starts in a solid goes on, so only a normal tells of an impact.
template <class A>
HullSweep probe_hull(HullTree tree, Lanes from, Lanes to) {
    HullSweep result;
    HullWalk<A, ServerCuts<A>>(tree, result).run(from, to);
    result.started_solid = result.started_solid || result.all_solid;
    return result;
}

inline std::optional<Vec3> impact_normal(const HullSweep& sweep) {
    return is_zero(sweep.normal) ? std::nullopt : std::optional(sweep.normal);
}

}  // namespace pmsim::goldsrc
