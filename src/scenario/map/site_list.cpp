#include "scenario/map/site_list.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "pmsim/core/error.hpp"
#include "pmsim/core/limits.hpp"

#include "core/text.hpp"
#include "formats/map/bsp_trees.hpp"
#include "math/arithmetic.hpp"
#include "scenario/map/brushes.hpp"
#include "scenario/map/live_entities.hpp"
#include "scenario/map/roles.hpp"

namespace pmsim::maps {
namespace {

std::string_view role_of_class(EntityClass kind) {
    using enum EntityClass;
    switch (kind) {
        case sliding_door:
        case hinged_door: return "door";
        case water: return "liquid";
        case button:
        case lever: return "button";
        case lift:
        case turning_lift: return "lift";
        case train: return "train";
        case fan: return "fan";
        case pendulum: return "pendulum";
        case breakable: return "breakable";
        case crate: return "crate";
        case switched_wall: return "solid";
        case belt: return "belt";
        case push: return "push";
        case gravity_zone: return "gravity";
        case friction_zone: return "friction";
        case hurt: return "hurt";
        case repeating_trigger:
        case single_trigger: return "trigger";
        case transition:
        case level_change: return "changelevel";
        case long_jump_item: return "item";
        default: return kind >= counter && kind <= master ? "logic" : "";
    }
}

/// On a live map. It is empty for most point entities.
std::string_view goldsrc_role(const Entity& entity, bool has_brushes, const Roles& roles) {
    if (entity.classname() == "path_corner") return "path";
    const Role frozen = has_brushes ? roles.of(entity) : Role();
    if (std::holds_alternative<Ladder>(frozen)) return "ladder";
    if (std::holds_alternative<Liquid>(frozen)) return "liquid";
    const EntityClass kind = class_of(entity, has_brushes);
    if (kind == EntityClass::teleport) return std::holds_alternative<Trigger>(frozen) ? "teleport" : "";
    if (kind == EntityClass::wall) return starts_solid(entity) ? "solid" : "";
    return role_of_class(kind);
}

/// `add_shape` gives an entity's site its brushes, if it has any.
template <class AddShape>
std::vector<Site> goldsrc_sites(std::span<const Entity> entities, double scale, AddShape add_shape) {
    const Roles roles(entities, scale);
    std::vector<Site> sites;
    for (const Entity& entity : entities) {
        Site& site = sites.emplace_back(site_for(entity));
        site.origin = narrow(roles.origin_of(entity));
        site.yaw = entity.angles().y;
        add_shape(entity, site, roles);
        site.is_solid = site.bounds && (starts_solid(entity) || entity.classname() == "func_wall_toggle");
        site.role = is_part_of_world(entity) ? "world" : goldsrc_role(entity, site.bounds.has_value(), roles);
        if (entity.classname() == "worldspawn") site.volumes.clear();
    }
    settle_roles(sites, roles.starts(), roles.destinations());
    return sites;
}

}  // namespace

std::vector<Site> sites_in_bsp(std::string_view bytes) {
    const BspFile file(bytes);
    BspTrees trees(file);
    return goldsrc_sites(file.entities(), 1, [&](const Entity& entity, Site& site, const Roles&) {
        if (entity.classname() == "worldspawn") site.bounds = widen(file.model_bounds(0));
        const std::optional<std::int64_t> model = file.model_of(entity);
        if (!model) return;
        shape_site(site, {{.shape = {shifted(widen(file.model_bounds(*model)), widen(site.origin))},
                           .model = std::make_shared<const CompiledModel>(trees.model(*model, site.origin))}});
    });
}

std::vector<Site> sites_in_map_text(std::string_view text, double scale) {
    std::vector<Entity> entities = parse_entities(text, Brushes::inline_text);
    if (entities.empty()) throw Error("expected a map, found no entity");
    drop_omitted_layers(entities);
    Omissions told_elsewhere;
    std::map<std::string_view, const Entity*> lenders;
    for (Entity& entity : entities) {
        entity.hinge = find_hinge(entity, scale, told_elsewhere);
        if (lender_name(entity).empty()) lenders.emplace(entity.text("targetname"), &entity);
    }
    std::size_t shapes = 0;
    return goldsrc_sites(entities, scale, [&](const Entity& entity, Site& site, const Roles& roles) {
        const auto lender = lender_name(entity).empty() ? lenders.end() : lenders.find(lender_name(entity));
        const Entity& owner = lender != lenders.end() ? *lender->second : entity;
        if (shapes += owner.brushes.size(); shapes > limits::shapes)
            throw Error("the map is past the limit of " + std::to_string(limits::shapes) + " shapes");
        std::vector<Volume> volumes;
        for (BuiltBrush& brush : build_brushes(owner, scale, told_elsewhere))
            volumes.push_back(
                {.shape = shifted(std::move(brush.volume.shape), roles.origin_of(entity) - roles.origin_of(owner))});
        shape_site(site, std::move(volumes));
    });
}

Site site_for(const Entity& entity) {
    Site site{static_cast<std::uint32_t>(entity.place), printable(entity.classname()),
              printable(entity.text("targetname")), printable(entity.text("target"))};
    for (const auto& [key, value] : entity.keys) site.keys.emplace_back(key, value);
    return site;
}

void shape_site(Site& site, std::vector<Volume> volumes) {
    for (const Volume& volume : volumes)
        site.bounds = joined(site.bounds.value_or(volume.shape.bounds), volume.shape.bounds);
    site.volumes = std::move(volumes);
}

void settle_roles(std::vector<Site>& sites, std::span<const MapPlace> starts, std::span<const MapPlace> destinations) {
    std::map<std::size_t, std::string_view> roles;
    for (const MapPlace& place : starts) roles.emplace(place.entity, "start");
    for (const MapPlace& place : destinations) roles.emplace(place.entity, "destination");
    for (Site& site : sites) {
        const auto found = roles.find(site.number);
        if (site.role.empty()) site.role = found != roles.end() ? found->second : "ignored";
    }
}

}  // namespace pmsim::maps
