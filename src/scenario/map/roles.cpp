#include "scenario/map/roles.hpp"

#include <algorithm>
#include <unordered_set>

#include "core/text.hpp"
#include "formats/binary.hpp"
#include "math/arithmetic.hpp"
#include "math/degrees.hpp"
#include "math/rounded_sine.hpp"

namespace pmsim::maps {
namespace {

struct SolidClass {
    std::string_view name;
    std::int32_t passable_flag = 0;
    std::int32_t solid_flag = 0;  ///< For a class that is passable without it.
};

constexpr std::array<SolidClass, 28> solid_classes{{
    {"func_wall"},
    {"func_breakable"},
    {"func_pushable"},
    {"func_button"},
    {"func_plat"},
    {"func_platrot"},
    {"momentary_door"},
    {"func_healthcharger"},
    {"func_recharge"},
    {"func_tank"},
    {"func_tanklaser"},
    {"func_tankrocket"},
    {"func_tankmortar"},
    {"func_vehicle"},
    {"func_guntarget"},
    {"func_trackchange"},
    {"func_trackautochange"},
    {"button_target"},
    {"momentary_rot_button", 0, 1},
    {"func_wall_toggle", 1},
    {"func_rot_button", 1},
    {"func_conveyor", 2},
    {"func_door", 8},
    {"func_door_rotating", 8},
    {"func_train", 8},
    {"func_tracktrain", 8},
    {"func_pendulum", 8},
    {"func_rotating", 64},
}};

constexpr std::int32_t belt_is_for_show = 1;
constexpr std::int32_t push_once = 1;
constexpr std::int32_t push_starts_off = 2;
constexpr std::int32_t teleport_spares_players = 2;

Vec3 direction_from(const Vec3& angles) {
    if (angles == Vec3{0, -1, 0}) return {0, 0, 1};
    if (angles == Vec3{0, -2, 0}) return {0, 0, -1};
    const auto sin_cos = [](float degrees) { return math::rounded_sin_cos(narrow(widen(degrees) * radians_a_degree)); };
    const auto [sin_pitch, cos_pitch] = sin_cos(angles.x);
    const auto [sin_yaw, cos_yaw] = sin_cos(angles.y);
    return {cos_pitch * cos_yaw, cos_pitch * sin_yaw, -sin_pitch};
}

Vec3 velocity_of(const Entity& entity) {
    const float speed = entity.number("speed");
    return direction_of(entity.classname(), entity.angles()) * (speed == 0 ? 100 : speed);
}

Role solid_role(const Entity& entity) {
    if (!is_solid_class(entity)) return {};
    Solid solid{{printable(entity.text("targetname").substr(0, 64))}};
    if (entity.classname() == "func_conveyor" && !entity.has_flag(belt_is_for_show))
        solid.conveyor = velocity_of(entity);
    return solid;
}

Role liquid_role(std::int32_t skin) {
    if (skin == ladder_skin || skin >= static_cast<std::int32_t>(Contents::empty)) return {};
    return Liquid{{}, static_cast<Contents>(std::max(skin, static_cast<std::int32_t>(Contents::translucent)))};
}

Role push_role(const Entity& entity) {
    if (entity.has_flag(push_starts_off)) return {};
    return Trigger{{}, Trigger::Kind::push, velocity_of(entity), entity.has_flag(push_once)};
}

Trigger zone_role(Trigger::Kind kind, float scale) {
    Trigger zone{{}, kind};
    zone.scale = scale;
    return zone;
}

template <class Item>
Item& append_as(const Item& role, Volume&& volume, std::vector<Item>& list) {
    Item& item = list.emplace_back(role);
    volume.name = role.name;
    static_cast<Volume&>(item) = std::move(volume);
    return item;
}

}  // namespace

Roles::Roles(std::span<const Entity> entities, double scale) : entities_(entities), scale_(scale) {
    for (const Entity& entity : entities) {
        if (const std::string_view name = entity.text("targetname"); !name.empty()) first_named_.emplace(name, &entity);
    }
}

Role Roles::of(const Entity& entity) const {
    Role role = by_class(entity);
    if (std::holds_alternative<std::monostate>(role) && entity.whole("skin") == ladder_skin) role = Ladder{};
    return role;
}

Role Roles::by_class(const Entity& entity) const {
    const std::string_view name = entity.classname();
    const std::int32_t skin = entity.whole("skin");
    if (name == "func_water" || name == "func_illusionary" || (name == "func_door" && skin != 0))
        return liquid_role(skin);
    if (name == "func_ladder") return Ladder{};
    if (name == "trigger_push") return push_role(entity);
    if (name == "trigger_gravity") return zone_role(Trigger::Kind::gravity, entity.number("gravity"));
    if (name == "func_friction")
        return zone_role(Trigger::Kind::friction, narrow(widen(entity.number("modifier")) / 100));
    if (const Entity* destination = destination_of(entity)) {
        Trigger teleport{{}, Trigger::Kind::teleport};
        teleport.destination = narrow(origin_of(*destination));
        teleport.angles = View{destination->angles().x, destination->angles().y};
        return teleport;
    }
    return solid_role(entity);
}

std::vector<MapPlace> Roles::starts() const {
    std::vector<MapPlace> places;
    for (const char* name : {"info_player_start", "info_player_deathmatch"}) {
        for (const Entity& entity : entities_) {
            if (entity.classname() == name) places.push_back(place_of(name, entity));
        }
    }
    return places;
}

std::vector<MapPlace> Roles::destinations() const {
    std::vector<MapPlace> places;
    std::unordered_set<const Entity*> listed;
    for (const Entity& entity : entities_) {
        const Entity* destination = destination_of(entity);
        if (destination != nullptr && listed.insert(destination).second)
            places.push_back(place_of(printable(destination->text("targetname")), *destination));
    }
    return places;
}

std::vector<MapPlace> Roles::monsters() const {
    std::vector<MapPlace> places;
    for (const Entity& entity : entities_) {
        const std::string_view name = entity.classname();
        if (name.starts_with("monster_") || name == "cycler" || name == "hostage_entity")
            places.push_back(place_of(printable(name.substr(0, 64)), entity));
    }
    return places;
}

const Entity* Roles::destination_of(const Entity& entity) const {
    if (!teleports_players(entity)) return nullptr;
    const auto found = first_named_.find(entity.text("target"));
    return found == first_named_.end() ? nullptr : found->second;
}

MapPlace Roles::place_of(std::string name, const Entity& entity) const {
    return {std::move(name), narrow(origin_of(entity)), entity.angles().y, entity.place};
}

Vec3d Roles::origin_of(const Entity& entity) const {
    const Vec3d origin = entity.hinge ? *entity.hinge : widen(entity.vector("origin")) * scale_;
    if (!is_within_limit(origin)) entity.fail("origin, once scaled,", within_limit_wanted);
    return origin;
}

Vec3 direction_of(std::string_view classname, const Vec3& angles) {
    // The game turns a push's missing angles into a yaw of 360, which leaves a sideways part of 1.7e-7.
    return direction_from(classname == "trigger_push" && is_zero(angles) ? Vec3{0, 360, 0} : angles);
}

bool is_listed_as_solid(std::string_view classname) {
    return std::ranges::count(solid_classes, classname, &SolidClass::name) > 0;
}

bool is_solid_class(const Entity& entity) {
    const auto* kind = std::ranges::find(solid_classes, entity.classname(), &SolidClass::name);
    return kind != solid_classes.end() && !entity.has_flag(kind->passable_flag) &&
           (kind->solid_flag == 0 || entity.has_flag(kind->solid_flag));
}

bool is_part_of_world(const Entity& entity) {
    return entity.is_one_of({"worldspawn", "func_group", "func_detail", "func_detail_wall", "func_detail_fence"});
}

bool teleports_players(const Entity& entity) {
    return entity.classname() == "trigger_teleport" && !entity.has_flag(teleport_spares_players);
}

void add_volume(WorldParts& parts, const Role& role, Volume volume, bool continues) {
    if (const auto* solid = std::get_if<Solid>(&role)) {
        append_as(*solid, std::move(volume), parts.solids);
    } else if (const auto* liquid = std::get_if<Liquid>(&role)) {
        append_as(*liquid, std::move(volume), parts.liquids);
    } else if (const auto* ladder = std::get_if<Ladder>(&role)) {
        append_as(*ladder, std::move(volume), parts.ladders);
    } else if (const auto* trigger = std::get_if<Trigger>(&role)) {
        append_as(*trigger, std::move(volume), parts.triggers).continues = continues;
    }
}

}  // namespace pmsim::maps
