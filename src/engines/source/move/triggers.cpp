// What the server does to a player round the move: the base velocity before it, and the triggers after it.
#include "engines/source/move/triggers.hpp"

#include "engines/source/move/move.hpp"

namespace pmsim::source {
namespace {

void hold_base_velocity(Player& player, const Vec3& velocity) {
    player.base_velocity = player.base_is_held ? velocity + player.base_velocity : velocity;
    player.base_is_held = true;
}

void push(Player& player, const Trigger& field) {
    if (!field.once) {
        hold_base_velocity(player, field.velocity);
        if (player.base_velocity.z > 0 && player.ground) {
            player.ground = {};
            player.origin.z += 1;
        }
    } else {
        player.velocity += field.velocity;
        if (field.velocity.z > 0) player.ground = {};
    }
}

/// Unlike GoldSrc's, it keeps the velocity.
void teleport(Move& move, const Trigger& trigger) {
    move.player.ground = {};
    Vec3& origin = move.player.origin;
    origin = trigger.landmark ? trigger.destination + (origin - *trigger.landmark) : trigger.destination;
    move.forced_view = trigger.angles;
    move.events.add(Event::teleport);
}

}  // namespace

void hand_over_base_velocity(Move& move) {
    Player& player = move.player;
    if (const std::optional<Vec3> belt = move.collision.belt_of(player.ground)) hold_base_velocity(player, *belt);
    if (!player.base_is_held && !is_zero(player.base_velocity)) {
        player.velocity += player.base_velocity * narrow(1 + widen(move.seconds) * 0.5);
        player.base_velocity = {};
        if (player.water_level == 0) move.events.add(Event::push_boost);
        note(move, "base velocity hand-over");
    }
    player.base_is_held = false;
}

void Triggers::touch(Move& move, const Box& box) {
    Player& player = move.player;
    player.was_displaced = false;
    if (!move.collision.has_triggers()) return;
    const Vec3 end_of_move = by_parts(player.origin);
    const auto touched = move.collision.triggers_at(box, end_of_move);
    Slot<Trigger> first_teleport;
    for (const Slot<Trigger> slot : touched) {
        const Trigger& trigger = move.collision.trigger(slot);
        if (spent_.has(trigger)) continue;
        // A gravity zone acts whether or not the player passes it.
        if (trigger.kind == Trigger::Kind::gravity) player.gravity = trigger.scale;
        if (trigger.wires && !outputs_.touch(move, trigger)) continue;
        if (trigger.once) spent_.spend(trigger);
        if (trigger.kind == Trigger::Kind::push) push(player, trigger);
        if (trigger.kind == Trigger::Kind::teleport && !first_teleport) first_teleport = slot;
    }
    if (first_teleport) teleport(move, move.collision.trigger(first_teleport));
    player.was_displaced = player.origin != end_of_move;
    if (!touched.empty()) note(move, "trigger");
    if (outputs_.exist()) outputs_.finish_tick(move);
}

}  // namespace pmsim::source
