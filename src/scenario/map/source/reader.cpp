#include <array>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "core/text.hpp"
#include "formats/map/source/brushes.hpp"
#include "formats/map/source/displacements.hpp"
#include "scenario/map/roles.hpp"
#include "scenario/map/site_list.hpp"
#include "scenario/map/source/classes.hpp"
#include "scenario/map/source/triggers.hpp"
#include "scenario/map/source/unsimulated.hpp"

namespace pmsim {
namespace maps::vbsp {
namespace {

/// Solid, window, grate, moveable, player clip, and the body of a monster.
constexpr std::uint32_t stops_player = 0x201400B;
constexpr std::uint32_t is_climbed = 0x20000000;
constexpr std::uint32_t is_water = 0x20;
constexpr std::uint32_t is_slime = 0x10;

Role role_by_contents(std::uint32_t contents, const Solid& solid, bool may_be_liquid) {
    if ((contents & stops_player) != 0) return (contents & is_climbed) != 0 ? Role(Ladder{{solid.name}}) : Role(solid);
    if (!may_be_liquid || (contents & (is_water | is_slime)) == 0) return {};
    return Liquid{{}, (contents & is_water) != 0 ? Contents::water : Contents::slime};
}

std::string label_of(const Entity& entity) { return printable(entity.text("targetname").substr(0, 64)); }

MapPlace place_of(std::string name, const Entity& entity) {
    return {std::move(name), entity.vector("origin"), entity.vector("angles").y, entity.place};
}

std::vector<MapPlace> starts_among(std::span<const Entity> entities) {
    std::vector<MapPlace> places;
    for (const char* name : {"info_player_start", "info_player_counterterrorist", "info_player_terrorist",
                             "info_player_teamspawn", "info_player_deathmatch"}) {
        for (const Entity& entity : entities) {
            if (entity.classname() == name) places.push_back(place_of(name, entity));
        }
    }
    return places;
}

Box64 bounds_of_world(const WorldParts& parts) {
    std::optional<Box64> bounds;
    if (parts.terrain) bounds = widen(parts.terrain->bounds());
    for (const Solid& solid : parts.solids) bounds = joined(bounds.value_or(solid.shape.bounds), solid.shape.bounds);
    return bounds.value_or(Box64{});
}

std::string_view role_of_trigger(const Trigger& trigger) {
    constexpr auto by_kind = std::to_array<std::string_view>({"push", "teleport", "gravity", "friction", "trigger"});
    return by_kind.at(static_cast<std::size_t>(trigger.kind));
}

class Reader {
public:
    explicit Reader(File& file) : file_(file), brushes_(file), entities_(file.entities()), triggers_(entities_) {}

    Map read() && {
        map_.is_for_source = true;
        add_model(0, nullptr, [](std::uint32_t contents) { return role_by_contents(contents, {}, true); });
        for (const Entity& entity : entities_) {
            const std::optional<std::int64_t> model = entity.model_number(brushes_.model_count());
            if (model && entity.place > 0) add_entity(entity, *model);
        }
        map_.parts.wiring = std::move(triggers_).finish();
        Displacements displacements = read_displacements(file_, stops_player);
        map_.displacements = displacements.count;
        if (displacements.count > 0)
            map_.parts.terrain = std::make_shared<const Terrain>(std::move(displacements.triangles));

        map_.bounds = bounds_of_world(map_.parts);
        map_.starts = starts_among(entities_);
        map_.unsimulated = find_unsimulated(entities_, file_.count_solid_props());
        for (const auto& [name, count] : ignored_) map_.ignored.push_back({name, count});
        return std::move(map_);
    }

    std::vector<Site> sites() && {
        std::vector<Site> sites;
        for (const Entity& entity : entities_) {
            Site& site = sites.emplace_back(site_for(entity));
            site.origin = entity.vector("origin");
            site.yaw = entity.vector("angles").y;
            const std::optional<std::int64_t> model =
                entity.place == 0 ? 0 : entity.model_number(brushes_.model_count());
            if (entity.classname().starts_with("filter_")) site.role = "filter";
            if (model) describe_brush_entity(entity, *model, site);
        }
        settle_roles(sites, starts_among(entities_), map_.destinations);
        return sites;
    }

private:
    void describe_brush_entity(const Entity& entity, std::int64_t model, Site& site) {
        std::vector<Volume> volumes;
        for (const std::uint16_t brush : counted_brushes_of(model))
            volumes.push_back({.shape = shifted(brushes_.shape(brush), widen(site.origin))});
        shape_site(site, std::move(volumes));
        if (entity.place == 0) {
            site.volumes.clear();
            site.role = "world";
        } else if (brings_liquids(entity)) {
            site.role = "liquid";
        } else if (brings_brushes(entity)) {
            site.is_solid = true;
            site.role = belt_of(entity) ? "belt" : "solid";
        } else if (const std::optional<Trigger> trigger = triggers_.read(entity)) {
            site.role = role_of_trigger(*trigger);
            list_destination_of(entity);
        }
    }

    void list_destination_of(const Entity& entity) {
        const Entity* destination = triggers_.destination_of(entity);
        if (destination != nullptr && listed_destinations_.insert(destination->place).second)
            map_.destinations.push_back(place_of(label_of(*destination), *destination));
    }

    const std::vector<std::uint16_t>& counted_brushes_of(std::int64_t model) {
        const std::vector<std::uint16_t>& brushes = brushes_.of_model(model);
        shape_count_ += brushes.size();
        if (shape_count_ > limits::shapes)
            throw Error(fmt::format("the map is past the limit of {} shapes", limits::shapes));
        return brushes;
    }

    void add_entity(const Entity& entity, std::int64_t model) {
        if (brings_brushes(entity)) {
            const Solid solid{{label_of(entity)}, belt_of(entity)};
            const bool may_be_liquid = brings_liquids(entity);
            add_model(model, &entity,
                      [&](std::uint32_t contents) { return role_by_contents(contents, solid, may_be_liquid); });
        } else if (std::optional<Trigger> trigger = triggers_.read(entity)) {
            trigger->name = label_of(entity);
            add_model(model, &entity, [&](std::uint32_t) { return Role(*trigger); });
            list_destination_of(entity);
        } else {
            ++ignored_[entity.classname().empty() ? "(no class)" : printable(entity.classname().substr(0, 64))];
        }
    }

    /// `entity` is null for the world.
    template <class RoleOf>
    void add_model(std::int64_t model, const Entity* entity, RoleOf role_of) {
        const Vec3 origin = entity != nullptr ? entity->vector("origin") : Vec3{};
        const Owner owner = entity != nullptr ? Owner::map_entity : Owner::map_world;
        const auto site = static_cast<std::uint32_t>(entity != nullptr ? entity->place : 0);
        const std::vector<std::uint16_t>& brushes = counted_brushes_of(model);
        for (const std::uint16_t brush : brushes) {
            const Role role = role_of(brushes_.contents(brush));
            if (std::holds_alternative<std::monostate>(role)) continue;
            add_volume(map_.parts, role,
                       {.shape = shifted(brushes_.shape(brush), widen(origin)), .owner = owner, .site = site},
                       brush != brushes.front());
        }
    }

    File& file_;
    BrushList brushes_;
    std::vector<Entity> entities_;
    TriggerReader triggers_;
    Map map_;
    std::size_t shape_count_ = 0;
    std::set<std::size_t> listed_destinations_;
    std::map<std::string, std::size_t> ignored_;
};

}  // namespace
}  // namespace maps::vbsp

std::vector<Site> maps::sites_in_source_bsp(std::string_view bytes) {
    vbsp::File file(bytes);
    return vbsp::Reader(file).sites();
}

Map parse_source_bsp(std::string_view bytes, std::string_view name) {
    return in_place(name, [&] {
        maps::vbsp::File file(bytes);
        return maps::vbsp::Reader(file).read();
    });
}

}  // namespace pmsim
