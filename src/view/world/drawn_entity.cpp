#include "view/world/drawn_entity.hpp"

namespace pmsim::view {

std::optional<MapFace::Kind> drawn_as(const MapEntity& entity) {
    if (!entity.model) return std::nullopt;
    if (is_trigger(entity.kind)) return MapFace::Kind::trigger;
    if (entity.is_solid || entity.kind == EntityClass::switched_wall) return MapFace::Kind::solid;
    if (entity.skin == ladder_skin) return MapFace::Kind::ladder;
    const bool is_wet = entity.skin < 0 && entity.skin > ladder_skin && is_liquid(static_cast<Contents>(entity.skin));
    return is_wet ? std::optional(MapFace::Kind::water) : std::nullopt;
}

Placement placement_of(const MapEntity& entity, const EntityPose& pose) {
    const bool turns = pose.is_solid && entity.kind != EntityClass::crate;
    return {pose.origin, turns ? pose.angles : Vec3{},
            pose.state != EntityState::gone && pose.state != EntityState::off};
}

}  // namespace pmsim::view
