#include "scenario/map/source/classes.hpp"

#include <algorithm>
#include <array>

#include "engines/dial.hpp"

namespace pmsim::maps::vbsp {
namespace {

struct BrushClass {
    std::string_view name;
    std::int32_t passable_flags = 0;
};

constexpr auto brush_classes = std::to_array<BrushClass>({
    {"func_wall"},
    {"func_breakable"},
    {"func_breakable_surf"},
    {"func_button"},
    {"func_physbox"},
    {"func_physbox_multiplayer"},
    {"func_wall_toggle", 1},
    {"func_rot_button", 1},
    {"func_door", 4 | 8},
    {"func_door_rotating", 4 | 8},
    {"func_movelinear", 8},
    {"func_tracktrain", 8},
    {"func_train", 8},
    {"func_rotating", 64},
    {"func_conveyor", 2},
});

}  // namespace

bool brings_brushes(const Entity& entity) {
    if (entity.classname() == "func_brush") {
        constexpr std::int32_t never_solid = 1;
        constexpr std::int32_t always_solid = 2;
        const std::int32_t solidity = entity.whole("solidity");
        return solidity == always_solid || (solidity != never_solid && !starts_disabled(entity));
    }
    const auto* kind = std::ranges::find(brush_classes, entity.classname(), &BrushClass::name);
    return kind != brush_classes.end() ? !entity.has_flag(kind->passable_flags) : brings_liquids(entity);
}

bool brings_liquids(const Entity& entity) { return entity.is_one_of({"func_water", "func_water_analog"}); }

bool is_known_trigger(const Entity& entity) {
    return entity.is_one_of(
        {"trigger_push", "trigger_gravity", "trigger_teleport", "trigger_multiple", "trigger_once"});
}

bool starts_disabled(const Entity& entity) { return entity.whole("startdisabled") != 0; }

Vec3 velocity_along(const Entity& entity, std::string_view key) {
    const Vec3 angles = entity.vector(key);
    const float speed = entity.number("speed");
    return line_of_sight(Dial().turned_to(angles.x), Dial().turned_to(angles.y)) * (speed == 0 ? 100 : speed);
}

std::optional<Vec3> belt_of(const Entity& entity) {
    constexpr std::int32_t only_for_show = 1;
    if (entity.classname() != "func_conveyor" || entity.has_flag(only_for_show)) return std::nullopt;
    return velocity_along(entity, "movedir");
}

}  // namespace pmsim::maps::vbsp
