#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "engines/goldsrc/collision/basis.hpp"
#include "engines/goldsrc/collision/hull_sweep.hpp"
#include "world/entity_list.hpp"
#include "world/vicinity.hpp"

namespace pmsim::goldsrc {

/// A box that moves, and the hull that stands in for it against a model.
struct Body {
    static constexpr Body of(Hull hull) { return {{-half_extents(hull), half_extents(hull)}, hull}; }

    /// A box of any size gets one of four hulls, set at its low corner.
    static Body of(const Box& bounds) {
        const Vec3 size = bounds.maxs - bounds.mins;
        if (size.x <= 8) return {bounds, Hull::point};
        const Hull hull = size.x > 36 ? Hull::large : (size.z > 36 ? Hull::standing : Hull::ducked);
        return {bounds, hull, -half_extents(hull) - bounds.mins};
    }

    Box bounds;  ///< About its origin.
    Hull hull = Hull::point;
    Vec3 offset;  ///< Of its origin from the hull's.
};

/// An entity's shape where it now is.
struct PlacedModel {
    const Model* model = nullptr;  ///< Null for one that is only its `bounds`: a crate, or the player.
    Box bounds;
    Vec3 origin;
    std::optional<Basis> basis;

    /// Where the body's origin is to the hull. The hull turns with the model, and so the body in effect turns too.
    [[nodiscard]] Lanes inward(const Body& body, const Vec3& point) const {
        const Vec3 shifted = point - (model != nullptr ? body.offset + origin : origin);
        return to_lanes(basis ? basis->inward(shifted) : shifted);
    }

    [[nodiscard]] Vec3 outward(const Vec3& normal) const { return basis ? basis->outward(normal) : normal; }
};

/// Joins the server's sweeps of several brushes into that of the model which they make up.
class JoinedProbe {
public:
    /// `brush` is null unless the tree is a shape's.
    template <class A>
    void add(HullTree tree, const Volume* brush, Hull hull, Lanes from, Lanes to) {
        const HullSweep part = probe_hull<A>(tree, from, to);
        sweep_.started_solid = sweep_.started_solid || part.started_solid;
        sweep_.all_solid = sweep_.all_solid || part.all_solid;
        if (is_zero(part.normal) || !(part.fraction < sweep_.fraction || is_zero(sweep_.normal))) return;
        sweep_.fraction = part.fraction;
        sweep_.normal = brush != nullptr ? normal_past_bevel(*brush, hull, from, to, part.normal) : part.normal;
    }

    [[nodiscard]] HullSweep result() const { return sweep_.all_solid ? HullSweep{.started_solid = true} : sweep_; }

private:
    HullSweep sweep_{.all_solid = false};
};

/// Asks one placed model at a time. It remembers no answer, and holds only room to work in.
class ModelTracer {
public:
    /// Those of the first leaf that is not empty.
    Contents contents(const PlacedModel& placed, const Body& body, const Vec3& origin) {
        const Lanes point = placed.inward(body, origin);
        Contents found = Contents::empty;
        for_each_tree(placed, body, point, point, [&](HullTree tree, const Volume*) {
            if (found == Contents::empty) found = locate(tree, point);
        });
        return found;
    }

    bool holds(const PlacedModel& placed, const Body& body, const Vec3& origin) {
        return contents(placed, body, origin) == Contents::solid;
    }

    /// True only if the player, or a point, meets nothing of it with an origin in the region.
    bool is_clear_of(const PlacedModel& placed, const Box& region) {
        if (placed.model == nullptr || !placed.model->is_compiled()) return false;
        const Vec3 centre = to_vector(placed.inward({}, centre_of(region)));
        const Vec3 half = (region.maxs - region.mins) * 0.5F;
        const Vec3 reach = placed.basis ? Vec3{1, 1, 1} * length(half) : half;
        const Box inner = Vicinity().move_to(centre - reach, centre + reach, {2, 2, 2});
        return std::ranges::all_of(std::array{Hull::standing, Hull::ducked, Hull::point}, [&](Hull hull) {
            nodes_.clear();
            return append_hull(placed.model->parts.items().front(), hull, inner, nodes_) ==
                   static_cast<HullLink>(Contents::empty);
        });
    }

    /// The player's own sweep. The seams between a `.map`'s brushes are closed as the world's are.
    template <class A>
    HullSweep sweep(const PlacedModel& placed, Hull hull, const Vec3& from, const Vec3& to) {
        const Body body = Body::of(hull);
        const Lanes start = placed.inward(body, from);
        const Lanes end = placed.inward(body, to);
        HullSweep best{.all_solid = false};
        const Volume* struck = nullptr;
        for_each_tree(placed, body, start, end, [&](HullTree tree, const Volume* brush) {
            const HullSweep hit = sweep_hull<A>(tree, start, end);
            if (!(hit.fraction < best.fraction)) return;
            best = hit;
            struck = brush;
        });
        if (struck != nullptr && !best.started_solid) {
            best.normal = normal_past_bevel(*struck, hull, start, end, best.normal);
            while (best.fraction > 0 &&
                   holds(placed, body, to_vector(A::cut(to_lanes(from), to_lanes(to), best.fraction))))
                best.fraction = std::max(best.fraction - 0.05F, 0.0F);
        }
        best.normal = placed.outward(best.normal);
        return best;
    }

    /// The server's sweep.
    template <class A>
    HullSweep probe(const PlacedModel& placed, const Body& body, const Vec3& from, const Vec3& to) {
        const Lanes start = placed.inward(body, from);
        const Lanes end = placed.inward(body, to);
        JoinedProbe joined;
        for_each_tree(placed, body, start, end,
                      [&](HullTree tree, const Volume* brush) { joined.add<A>(tree, brush, body.hull, start, end); });
        HullSweep result = joined.result();
        result.normal = placed.outward(result.normal);
        return result;
    }

private:
    /// Visits the trees that a path may meet, each with its brush if it is a `.map`'s.
    template <class Visit>
    void for_each_tree(const PlacedModel& placed, const Body& body, Lanes from, Lanes to, Visit visit) {
        if (placed.model == nullptr) {
            const Box grown_box{placed.bounds.mins - body.bounds.maxs, placed.bounds.maxs - body.bounds.mins};
            const std::array nodes = box_hull(grown_box);
            return visit(HullTree{nodes.data(), 0}, nullptr);
        }
        const Layer<Volume>& parts = placed.model->parts;
        if (placed.model->is_compiled()) {
            const CompiledModel& compiled = *parts.items().front().model;
            return visit(HullTree{compiled.nodes->data(), compiled.root(body.hull)}, nullptr);
        }

        const Box region = Vicinity().move_to(to_vector(from), to_vector(to), {1, 1, 1});
        parts.query(grown(region, half_extents(body.hull)), found_);
        for (const std::uint32_t position : found_) {
            const Volume& brush = parts.items()[position];
            nodes_.clear();
            const HullLink root = append_hull(brush, body.hull, region, nodes_);
            visit(HullTree{nodes_.data(), root}, &brush);
        }
    }

    std::vector<HullNode> nodes_;
    std::vector<std::uint32_t> found_;
};

}  // namespace pmsim::goldsrc
