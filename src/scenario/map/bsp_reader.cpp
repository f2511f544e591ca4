#include <map>

#include "formats/map/bsp_trees.hpp"
#include "math/arithmetic.hpp"
#include "scenario/map/live_entities.hpp"
#include "scenario/map/omissions.hpp"
#include "scenario/map/roles.hpp"
#include "scenario/map/unsimulated.hpp"

namespace pmsim {
namespace maps {
namespace {

Volume volume_of(const Box& bounds, CompiledModel model) {
    const Owner owner = model.is_world ? Owner::map_world : Owner::map_entity;
    return {.shape = {widen(bounds)}, .model = std::make_shared<const CompiledModel>(std::move(model)), .owner = owner};
}

std::shared_ptr<const EntityList> live_entities_of(const BspFile& file, BspTrees& trees,
                                                   std::span<const Entity> entities, std::string_view name) {
    EntityListBuilder list(1);
    std::map<std::int64_t, std::shared_ptr<const Model>> models;
    for (const Entity& entity : entities) {
        const std::optional<std::int64_t> number = file.model_of(entity);
        if (!number || !needs_model(entity)) {
            list.add(entity, {.number = number});
            continue;
        }
        std::shared_ptr<const Model>& model = models[*number];
        const Box bounds = file.model_bounds(*number);
        if (!model)
            model = std::make_shared<const Model>(std::vector{volume_of(bounds, trees.model(*number, {}))}, bounds);
        list.add(entity, {model, number});
    }
    return std::move(list).finish(name, file.model_bounds(0));
}

Map read_bsp(const BspFile& file, std::string_view name, MapMode mode) {
    BspTrees trees(file);
    const std::vector<Entity> entities = file.entities();
    const Roles roles(entities, 1);

    CompiledModel world_model = trees.model(0, {});
    world_model.is_world = true;
    const Volume world = volume_of(file.model_bounds(0), world_model);

    Map map{.bounds = world.shape.bounds, .starts = roles.starts(), .destinations = roles.destinations()};
    map.parts.solids.push_back({world});
    Omissions omissions;
    for (const Entity& entity : entities) {
        const std::optional<std::int64_t> number = file.model_of(entity);
        if (!number) continue;
        const Role role = roles.of(entity);
        if (std::holds_alternative<std::monostate>(role)) {
            omissions.ignore(entity, mode);
            continue;
        }
        Volume volume = volume_of(file.model_bounds(*number), trees.model(*number, entity.vector("origin")));
        volume.site = static_cast<std::uint32_t>(entity.place);
        add_volume(map.parts, role, std::move(volume));
    }
    // An entity's liquid comes before the world's.
    if (trees.has_leaf(world_model, is_liquid)) map.parts.liquids.push_back({world});
    if (mode == MapMode::live) {
        map.parts.entities = live_entities_of(file, trees, entities, name);
        map.monsters = roles.monsters();
    } else {
        map.stilled = find_stilled(entities, trees.has_leaf(world_model, is_burning));
    }
    map.unsimulated = find_unsimulated(entities);
    omissions.report(std::string(name) + ": entity text", map);
    return map;
}

}  // namespace
}  // namespace maps

Map parse_bsp(std::string_view bytes, std::string_view name, MapMode mode) {
    return in_place(name, [&] { return maps::read_bsp(maps::BspFile(bytes), name, mode); });
}

}  // namespace pmsim
