#include "view/world/obstacles.hpp"

#include <utility>

#include "engines/goldsrc/collision/hull_tree.hpp"
#include "math/arithmetic.hpp"
#include "world/world.hpp"

namespace pmsim::view {
namespace {

class ObstacleList {
public:
    explicit ObstacleList(const Scenario& scenario)
        : scale_(scenario.engine->units_per_length), has_hulls_(scenario.engine->has(Feature::stance_hulls)) {
        Setup setup = scenario.setup;
        for (std::size_t stance = 0; stance < bodies_.size(); ++stance) {
            setup.player.ducked = stance == 1;
            bodies_[stance] = widen(scenario.engine->start(setup)->body());
            const double sole = widen(scenario.engine->standing_origin(setup, {}).z) + bodies_[stance].mins.z;
            list_.stances[stance] = {scaled(bodies_[stance]), narrow(sole * scale_)};
        }
    }

    template <class Item>
    void add_layer(const Layer<Item>& layer, const Box& region) {
        const Box near = grown(region, {128, 128, 128});
        for (const Volume& volume : layer.items()) {
            if (!volume.model && !touches(scaled(volume.shape.bounds), near)) continue;
            const std::uint32_t placement = volume.model ? add_placement({volume.model->origin}) : 0;
            add(volume,
                {.placement = placement, .holder = holder_of(volume), .is_trigger = std::is_same_v<Item, Trigger>});
        }
    }

    void add_entity(const MapEntity& entity, const Placement& placement) {
        const std::optional<MapFace::Kind> kind = drawn_as(entity);
        if (!placement.is_shown || (kind != MapFace::Kind::solid && kind != MapFace::Kind::trigger)) return;
        const Obstacle whole{.placement = add_placement(placement),
                             .holder = entity.number,
                             .is_trigger = kind == MapFace::Kind::trigger};
        if (entity.kind == EntityClass::crate) return add({.shape = {widen(entity.model->bounds)}}, whole);
        for (const Volume& part : entity.model->parts.items()) add(part, whole);
    }

    Obstacles finish() && { return std::move(list_); }

private:
    [[nodiscard]] Box scaled(const Box64& box) const { return narrow(Box64{box.mins * scale_, box.maxs * scale_}); }

    std::uint32_t add_placement(const Placement& placement) {
        list_.placements.push_back(placement);
        return static_cast<std::uint32_t>(list_.placements.size() - 1);
    }

    void add(const Volume& volume, Obstacle obstacle) {
        for (std::size_t stance = 0; stance < bodies_.size(); ++stance) {
            const Hull hull = has_hulls_ && stance == 1 ? Hull::ducked : Hull::standing;
            if (!volume.hulls.has(hull)) continue;
            if (volume.model) {
                take_tree(volume, hull, obstacle);
            } else if (has_hulls_) {
                take_hull_of_shape(volume, hull, obstacle);
            } else {
                take_grown_shape(volume.shape, bodies_[stance], obstacle);
            }
            list_.stances[stance].obstacles.push_back(obstacle);
        }
    }

    void take_tree(const Volume& volume, Hull hull, Obstacle& obstacle) {
        const CompiledModel& model = *volume.model;
        const auto [entry, is_new] = first_nodes_.emplace(model.nodes.get(), static_cast<HullLink>(list_.nodes.size()));
        const auto moved = [first = entry->second](HullLink link) { return link < 0 ? link : first + link; };
        for (std::size_t i = 0; is_new && i < model.nodes->size(); ++i) {
            HullNode node = (*model.nodes)[i];
            if (node.axis != HullNode::slanted) {
                node.normal = {};
                node.normal[node.axis] = 1;
            }
            list_.nodes.push_back({node.normal, node.dist, node.axis, moved(node.front), moved(node.back)});
        }
        const float far = 4 * limits::magnitude;
        const Box measured = shifted(reach(volume), -model.origin);
        obstacle.bounds = {highest(measured.mins, {-far, -far, -far}), lowest(measured.maxs, {far, far, far})};
        obstacle.root = moved(model.root(hull));
    }

    void take_hull_of_shape(const Volume& volume, Hull hull, Obstacle& obstacle) {
        obstacle.bounds = goldsrc::axial_planes(volume, hull);
        obstacle.root = static_cast<HullLink>(Contents::solid);
        for (std::size_t i = 0; i < volume.shape.slanted.size(); ++i)
            cut(obstacle, goldsrc::slanted_node(volume, hull, i));
    }

    void take_grown_shape(const Shape& shape, const Box64& body, Obstacle& obstacle) {
        obstacle.bounds = scaled({shape.bounds.mins - body.maxs, shape.bounds.maxs - body.mins});
        obstacle.root = static_cast<HullLink>(Contents::solid);
        const Vec3d centre = (body.mins + body.maxs) / 2;
        for (const Plane& plane : shape.slanted) {
            const double growth = dot(magnitudes(plane.normal), body.maxs - centre) - dot(plane.normal, centre);
            cut(obstacle, {narrow(plane.normal), narrow((plane.dist + growth) * scale_)});
        }
    }

    /// Takes away what is in front of the plane.
    void cut(Obstacle& obstacle, HullNode plane) {
        plane.front = static_cast<HullLink>(Contents::empty);
        plane.back = std::exchange(obstacle.root, static_cast<HullLink>(list_.nodes.size()));
        list_.nodes.push_back(plane);
    }

    double scale_;
    bool has_hulls_;
    std::array<Box64, 2> bodies_;
    std::map<const std::vector<HullNode>*, HullLink> first_nodes_;  ///< Where each compiled map's nodes were put.
    Obstacles list_;
};

}  // namespace

Obstacles obstacles_in(const Scenario& scenario, const std::map<std::uint32_t, Placement>& placements,
                       const Box& region) {
    const World& world = *scenario.setup.world;
    ObstacleList list(scenario);
    list.add_layer(world.solids, region);
    if (scenario.engine->has(Feature::solid_ladders)) list.add_layer(world.ladders, region);
    list.add_layer(world.triggers, region);
    for (const auto& [position, placement] : placements) list.add_entity(world.entities->all()[position], placement);
    return std::move(list).finish();
}

}  // namespace pmsim::view
