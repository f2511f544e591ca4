#pragma once

#include <optional>

#include "pmsim/core/entity_poses.hpp"

#include "view/world/map_faces.hpp"
#include "world/entity_list.hpp"

// How an entity of a live map is drawn: as what it is to the player.
namespace pmsim::view {

/// Nothing for one that has no shape, or that the player can never meet.
std::optional<MapFace::Kind> drawn_as(const MapEntity& entity);

/// Where an entity is drawn.
struct Placement {
    Vec3 origin;
    Vec3 angles;  ///< Pitch, yaw and roll. They are zero for an entity that they do not turn.
    bool is_shown = true;

    bool operator==(const Placement&) const = default;
};

Placement placement_of(const MapEntity& entity, const EntityPose& pose);

}  // namespace pmsim::view
