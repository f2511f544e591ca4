#pragma once

#include "engines/goldsrc/move/move.hpp"
#include "engines/spent_triggers.hpp"

// What triggers do, whether they stand in the still world or are a live map's entities.
namespace pmsim::goldsrc {

/// `Pushed` is the player or a crate.
template <class Pushed>
void push(Pushed& body, const Vec3& velocity) {
    body.base_velocity = body.pushed ? velocity + body.base_velocity : velocity;
    body.pushed = true;
}

template <class Pushed>
void push_once(Pushed& body, Vec3& velocity, const Vec3& boost) {
    velocity += boost;
    if (velocity.z > 0) body.grounded = false;
}

inline void teleport(Player& player, const Vec3& feet, const std::optional<View>& angles) {
    player.origin = {feet.x, feet.y, feet.z + half_height(player) + 1};
    player.velocity = {};
    player.base_velocity = {};
    player.grounded = false;
    if (angles) player.body_view = *angles;
}

inline bool touches_triggers(const Player& player, const Rules& rules) {
    return !is_dead(player) || (!player.gibbed && rules.dead_touch_triggers);
}

/// Each is tested where the player is by then, so later ones see a teleport's destination.
template <class AfterTouch>
void touch_still_triggers(Player& player, const World& world, StillWorld& still, SpentTriggers& spent,
                          AfterTouch after_touch) {
    Slot<Trigger> slot;
    while ((slot = still.trigger_at(hull_of(player), player.origin, slot))) {
        const Trigger& trigger = world.triggers[slot];
        switch (trigger.kind) {
            case Trigger::Kind::push:
                if (!trigger.once) push(player, trigger.velocity);
                if (trigger.once && spent.spend(trigger)) push_once(player, player.velocity, trigger.velocity);
                break;
            case Trigger::Kind::sensor: break;
            case Trigger::Kind::teleport: teleport(player, trigger.destination, trigger.angles); break;
            case Trigger::Kind::gravity: player.gravity = trigger.scale; break;
            case Trigger::Kind::friction: player.friction = trigger.scale; break;
        }
        after_touch(trigger);
        slot = trigger.last_brush;
    }
}

template <class A>
void touch_triggers(Move<A>& move, SpentTriggers& spent) {
    if (!touches_triggers(move.player, move.rules)) return;
    touch_still_triggers(move.player, move.collision.world(), move.collision.still(), spent,
                         [&](const Trigger& trigger) {
                             if (trigger.kind == Trigger::Kind::teleport) move.events.add(Event::teleport);
                             if (trigger.angles) move.forced_view = trigger.angles;
                             move.note("trigger");
                         });
}

}  // namespace pmsim::goldsrc
