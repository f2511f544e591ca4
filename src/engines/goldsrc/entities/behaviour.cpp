#include "engines/goldsrc/entities/behaviour.hpp"

#include <algorithm>
#include <utility>

#include "engines/goldsrc/entities/touching.hpp"

namespace pmsim::goldsrc {

const Behaviour& behaviour_of(EntityClass kind) {
    static constexpr Behaviour nothing{.keeps_angles = true};
    switch (kind) {
        using enum EntityClass;
        case sliding_door:
        case water: return doors::sliding;
        case hinged_door: return doors::hinged;
        case button: return buttons::sliding;
        case lever: return buttons::lever;
        case lift:
        case turning_lift: return lifts::lift;
        case lift_field: return lifts::field;
        case train: return trains::train;
        case fan: return fans::fan;
        case pendulum: return pendulums::pendulum;
        case breakable: return breakables::breakable;
        case crate: return crates::crate;
        case wall:
        case transition: return walls::plain;
        case switched_wall: return walls::switched;
        case belt: return walls::belt;
        case push: return zones::push;
        case teleport: return zones::teleport;
        case gravity_zone: return zones::gravity;
        case friction_zone: return zones::friction;
        case hurt: return zones::hurt;
        case repeating_trigger:
        case single_trigger: return triggers::firing;
        case level_change: return triggers::level_change;
        case long_jump_item: return triggers::long_jump_item;
        case counter: return relays::counter;
        case relay: return relays::relay;
        case starter: return relays::starter;
        case retargeter: return relays::retargeter;
        case manager: return managers::manager;
        case master: return managers::master;
        case delay:
        case inert: break;
    }
    return nothing;
}

Presence passable_presence(const Entity& entity) {
    if (!entity.keys->model) return Presence::absent;
    if (entity.keys->skin == ladder_skin) return Presence::ladder;
    const bool has_contents =
        entity.keys->skin < static_cast<int>(Contents::empty) && entity.kind != EntityClass::inert;
    return has_contents ? Presence::liquid : Presence::absent;
}

void switch_to(Scene& scene, Entity& entity, bool is_on, Presence when_on) {
    if (when_on == Presence::trigger) note_next_trigger(scene);
    set_state(scene, entity, is_on ? EntityState::on : EntityState::off);
    scene.moving().set_presence(entity, is_on ? when_on : passable_presence(entity));
    scene.moving().file(entity);
}

void think_if_due(Scene& scene, Entity& entity) {
    const double time = scene.server.time;
    if (entity.is_marked || !(entity.due > 0 && entity.due <= time + scene.frame_seconds)) return;
    scene.now = std::max(std::exchange(entity.due, 0.0F), narrow(time));
    if (entity.think != nullptr) entity.think(scene, entity);
}

}  // namespace pmsim::goldsrc
