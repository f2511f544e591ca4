#include <set>
#include <utility>

#include "math/arithmetic.hpp"
#include "scenario/readers/readers.hpp"
#include "scenario/readers/shape_reader.hpp"

namespace pmsim {
namespace {

constexpr std::array<std::string_view, 3> liquid_names{"water", "slime", "lava"};
constexpr std::array liquids_by_name{Contents::water, Contents::slime, Contents::lava};
constexpr std::array currents_by_direction{Contents::current_plus_x, Contents::current_minus_x,
                                           Contents::current_plus_y, Contents::current_minus_y,
                                           Contents::current_up,     Contents::current_down};

const Settings& brush_keys() {
    static const Settings keys = merged({shape_keys(),
                                         {
                                             {"conveyor", Setting::Kind::vector, "Makes it a belt with this velocity"},
                                             {"slick", Setting::Kind::flag, "Makes it frictionless (`idtech4`)", 0},
                                         }});
    return keys;
}

const Settings& water_keys() {
    static const Settings keys = merged({shape_keys(),
                                         {
                                             {.name = "contents",
                                              .kind = Setting::Kind::choice,
                                              .help = "The liquid",
                                              .initial = 0,
                                              .choices = liquid_names},
                                             {.name = "current",
                                              .kind = Setting::Kind::choice,
                                              .help = "The way that plain water flows",
                                              .choices = direction_names},
                                         }});
    return keys;
}

const Settings& pushfield_keys() {
    static const Settings keys =
        merged({shape_keys(),
                {
                    {"velocity", Setting::Kind::vector, "The base velocity that it gives"},
                    {"once", Setting::Kind::flag, "Adds its velocity to the player's one time, and is gone", 0},
                }});
    return keys;
}

const Settings& teleport_keys() {
    static const Settings keys =
        merged({shape_keys(),
                {
                    {"destination", Setting::Kind::vector, "Where the feet go"},
                    {"angles", Setting::Kind::vector, "Pitch, yaw and roll; the first two replace the view"},
                }});
    return keys;
}

const Settings& gravity_zone_keys() {
    static const Settings keys =
        merged({shape_keys(),
                {
                    {"scale", Setting::Kind::number, "The factor on gravity"},
                    {"gravity", Setting::Kind::vector, "In place of `scale`: the gravity there (`cryengine`)"},
                }});
    return keys;
}

const Settings& friction_zone_keys() {
    static const Settings keys = merged({shape_keys(), {{"scale", Setting::Kind::number, "The factor on friction"}}});
    return keys;
}

Solid read_brush(const Node& node) {
    Solid solid{read_volume(node)};
    if (const auto belt = node.find("conveyor"); belt && belt->is_honoured(Feature::belts, "brushes.conveyor"))
        solid.conveyor = narrow(belt->vector());
    if (const auto slick = node.find("slick"))
        solid.slick = slick->flag() && slick->is_honoured(Feature::slick_brushes, "brushes.slick");
    return solid;
}

Liquid read_water(const Node& node) {
    Liquid liquid{read_volume(node)};
    if (const auto contents = node.find("contents")) liquid.contents = liquids_by_name[contents->choice()];
    if (const auto current = node.find("current")) {
        if (liquid.contents != Contents::water) current->fail("only plain water can have a current");
        const Contents flowing = currents_by_direction[current->choice()];
        if (current->is_honoured(Feature::currents, "water.current")) liquid.contents = flowing;
    }
    return liquid;
}

Trigger read_pushfield(const Node& node) {
    Trigger field{read_volume(node), Trigger::Kind::push, narrow(node.at("velocity").vector())};
    if (const auto once = node.find("once")) field.once = once->flag();
    return field;
}

Trigger read_teleport(const Node& node) {
    Trigger teleport{read_volume(node), Trigger::Kind::teleport};
    teleport.destination = narrow(node.at("destination").vector());
    if (const auto angles = node.find("angles")) {
        const Vec3 degrees = narrow(angles->vector());
        teleport.angles = View{degrees.x, degrees.y};
    }
    return teleport;
}

Trigger read_gravity_zone(const Node& node) {
    Trigger zone{read_volume(node), Trigger::Kind::gravity};
    const std::optional<Node> gravity = node.find("gravity");
    if (gravity && gravity->is_honoured(Feature::gravity_vectors, "gravity_zones.gravity"))
        zone.gravity = narrow(gravity->vector());
    if (!gravity || node.has("scale")) zone.scale = node.at("scale").single();
    return zone;
}

Trigger read_friction_zone(const Node& node) {
    Trigger zone{read_volume(node), Trigger::Kind::friction};
    zone.scale = node.at("scale").single();
    return zone;
}

std::vector<Node> shapes_in(const Node& root, std::string_view key) {
    const std::optional<Node> list = root.find(key);
    return list ? list->items() : std::vector<Node>{};
}

void add_triggers(const Node& root, std::string_view key, Feature feature, Trigger (*read)(const Node&),
                  std::vector<Trigger>& triggers) {
    const std::vector<Node> nodes = shapes_in(root, key);
    const bool honoured = !nodes.empty() && root.at(key).is_honoured(feature, key);
    for (const Node& node : nodes) {
        Trigger trigger = read(node);
        if (honoured) triggers.push_back(std::move(trigger));
    }
}

void check_shape_count(const Node& root, const WorldParts& from_map) {
    std::size_t count =
        from_map.solids.size() + from_map.liquids.size() + from_map.ladders.size() + from_map.triggers.size();
    for (const Setting& key : world_keys())
        count += key.kind == Setting::Kind::list ? shapes_in(root, key.name).size() : 0;
    if (count > limits::shapes) root.fail(too_many_shapes());
}

std::vector<std::string> names_to_stand_on(const World& world) {
    std::set<std::string_view> names;
    for (const Solid& solid : world.solids.items()) names.insert(solid.name);
    // Where ladders are solid, a player can stand on one.
    for (const Ladder& ladder : world.ladders.items()) names.insert(ladder.name);
    for (const MapEntity& entity : all_or_none(world.entities)) {
        if (entity.is_solid || entity.kind == EntityClass::switched_wall) names.insert(entity.label);
    }
    names.erase("");
    return {names.begin(), names.end()};
}

}  // namespace

const Settings& world_keys() {
    using enum Setting::Kind;
    static const Settings keys =
        merged({map_keys(),
                {
                    {.name = "brushes", .kind = list, .help = "Solid shapes", .members = brush_keys},
                    {.name = "water", .kind = list, .help = "Volumes of liquid", .members = water_keys},
                    {.name = "ladders", .kind = list, .help = "Shapes that can be climbed", .members = shape_keys},
                    {.name = "pushfields",
                     .kind = list,
                     .help = "Volumes that carry the player along",
                     .members = pushfield_keys},
                    {.name = "teleports",
                     .kind = list,
                     .help = "Volumes that move the player elsewhere",
                     .members = teleport_keys},
                    {.name = "gravity_zones",
                     .kind = list,
                     .help = "Volumes that change gravity",
                     .members = gravity_zone_keys},
                    {.name = "friction_zones",
                     .kind = list,
                     .help = "Volumes that change friction",
                     .members = friction_zone_keys},
                }});
    return keys;
}

std::string too_many_shapes() { return "the world is past the limit of " + std::to_string(limits::shapes) + " shapes"; }

WorldPart read_world(const Node& root) {
    WorldParts parts;
    const std::shared_ptr<const Map> map = read_map(root, parts);
    check_shape_count(root, parts);
    for (const Node& node : shapes_in(root, "brushes")) parts.solids.push_back(read_brush(node));
    for (const Node& node : shapes_in(root, "water")) parts.liquids.push_back(read_water(node));
    for (const Node& node : shapes_in(root, "ladders")) parts.ladders.push_back({read_volume(node)});
    add_triggers(root, "pushfields", Feature::push_fields, read_pushfield, parts.triggers);
    add_triggers(root, "teleports", Feature::teleports, read_teleport, parts.triggers);
    add_triggers(root, "gravity_zones", Feature::gravity_zones, read_gravity_zone, parts.triggers);
    add_triggers(root, "friction_zones", Feature::friction_zones, read_friction_zone, parts.triggers);
    const auto world = std::make_shared<const World>(std::move(parts));
    WorldPart part{world, map, names_to_stand_on(*world)};
    if (world->entities) part.settled = root.blame([&] { return root.engine().start({.world = world}); });
    return part;
}

}  // namespace pmsim
