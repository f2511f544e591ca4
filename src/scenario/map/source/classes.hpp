#pragma once

#include <optional>
#include <string_view>

#include "formats/map/entity.hpp"

// What the classes of a Source map's entities are to the player.
namespace pmsim::maps::vbsp {

/// Whether its brushes join the world's, by its class, flags and keys.
bool brings_brushes(const Entity& entity);
bool brings_liquids(const Entity& entity);
/// Whether it is of one of the five classes of trigger that pmsim simulates, disabled or not.
bool is_known_trigger(const Entity& entity);
bool starts_disabled(const Entity& entity);

/// Along the angles that `key` holds, at the entity's `speed`.
Vec3 velocity_along(const Entity& entity, std::string_view key);
std::optional<Vec3> belt_of(const Entity& entity);

}  // namespace pmsim::maps::vbsp
