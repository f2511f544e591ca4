#pragma once

#include "engines/goldsrc/move/move.hpp"
#include "engines/spent_triggers.hpp"

namespace pmsim::goldsrc {

inline void push(Player& player, const Trigger& field, SpentTriggers& spent) {
    if (!field.once) {
        player.base_velocity = player.pushed ? field.velocity + player.base_velocity : field.velocity;
        player.pushed = true;
    } else if (spent.spend(field)) {
        player.velocity += field.velocity;
        if (player.velocity.z > 0) player.grounded = false;
    }
}

template <class A>
void teleport(Move<A>& move, const Trigger& trigger) {
    Player& player = move.player;
    player.origin = trigger.destination;
    player.origin.z = player.origin.z + half_height(player) + 1;
    player.velocity = {};
    player.base_velocity = {};
    player.grounded = false;
    if (trigger.angles) {
        player.body_view = *trigger.angles;
        move.forced_view = trigger.angles;
    }
    move.events.add(Event::teleport);
}

template <class A>
void touch_triggers(Move<A>& move, SpentTriggers& spent) {
    Player& player = move.player;
    if (is_dead(player) && (player.gibbed || !move.rules.dead_touch_triggers)) return;
    // Each is tested where the player is by then, so later ones see a teleport's destination.
    Slot<Trigger> slot;
    while ((slot = move.collision.trigger_at(hull_of(player), player.origin, slot))) {
        const Trigger& trigger = move.collision.trigger(slot);
        switch (trigger.kind) {
            case Trigger::Kind::push: push(player, trigger, spent); break;
            case Trigger::Kind::teleport: teleport(move, trigger); break;
            case Trigger::Kind::gravity: player.gravity = trigger.scale; break;
            case Trigger::Kind::friction: player.friction = trigger.scale; break;
        }
        move.note("trigger");
        slot = trigger.last_brush;
    }
}

}  // namespace pmsim::goldsrc
