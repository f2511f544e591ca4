#include "formats/map/bsp_trees.hpp"
#include "math/arithmetic.hpp"
#include "scenario/map/omissions.hpp"
#include "scenario/map/roles.hpp"

namespace pmsim {
namespace maps {
namespace {

Volume volume_of(const Box& bounds, CompiledModel model) {
    return {"", {widen(bounds)}, std::make_shared<const CompiledModel>(std::move(model))};
}

Map read_bsp(const BspFile& file, std::string_view name) {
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
            omissions.ignore(entity);
            continue;
        }
        add_volume(map.parts, role,
                   volume_of(file.model_bounds(*number), trees.model(*number, entity.vector("origin"))));
    }
    // An entity's liquid comes before the world's.
    if (trees.has_leaf(world_model, is_liquid)) map.parts.liquids.push_back({world});
    map.unsimulated = find_unsimulated(entities, trees.has_leaf(world_model, is_burning));
    omissions.report(std::string(name) + ": entity text", map);
    return map;
}

}  // namespace
}  // namespace maps

Map parse_bsp(std::string_view bytes, std::string_view name) {
    return in_place(name, [&] { return maps::read_bsp(maps::BspFile(bytes), name); });
}

}  // namespace pmsim
