#pragma once

#include <array>
#include <string_view>

#include "pmsim/core/columns.hpp"
#include "pmsim/core/entity_poses.hpp"

namespace pmsim {

/// One thing that can be asked of an entity: a column of an entity trace, and the function `entity_NAME`.
struct EntityField {
    std::string_view name;
    Column::Type type;
    std::string_view help;
    float (*number)(const EntityPose&) = nullptr;  ///< Null for the state, which is text.
};

inline constexpr std::string_view entity_function_prefix = "entity_";

template <auto Member, auto Part>
float part_of_pose(const EntityPose& pose) {
    return pose.*Member.*Part;
}

inline constexpr auto entity_fields = std::to_array<EntityField>({
    {"x", Column::Type::number, "Its origin, x. Most brush entities have 0 where they were built",
     part_of_pose<&EntityPose::origin, &Vec3::x>},
    {"y", Column::Type::number, "Its origin, y", part_of_pose<&EntityPose::origin, &Vec3::y>},
    {"z", Column::Type::number, "Its origin, z", part_of_pose<&EntityPose::origin, &Vec3::z>},
    {"vx", Column::Type::number, "Its velocity, x", part_of_pose<&EntityPose::velocity, &Vec3::x>},
    {"vy", Column::Type::number, "Its velocity, y", part_of_pose<&EntityPose::velocity, &Vec3::y>},
    {"vz", Column::Type::number, "Its velocity, z", part_of_pose<&EntityPose::velocity, &Vec3::z>},
    {"pitch", Column::Type::angle, "Its pitch", part_of_pose<&EntityPose::angles, &Vec3::x>},
    {"yaw", Column::Type::angle, "Its yaw", part_of_pose<&EntityPose::angles, &Vec3::y>},
    {"roll", Column::Type::angle, "Its roll", part_of_pose<&EntityPose::angles, &Vec3::z>},
    {"solid", Column::Type::number, "1 while it stops the player",
     [](const EntityPose& pose) { return pose.is_solid ? 1.0F : 0.0F; }},
    {"state", Column::Type::text, "What it is doing, such as `opening` or `top`"},
});

inline std::string_view state_name(EntityState state) { return entity_state_names[static_cast<std::size_t>(state)]; }

}  // namespace pmsim
