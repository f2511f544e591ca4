#pragma once

#include "engines/goldsrc/move/duck.hpp"
#include "engines/nudges.hpp"

namespace pmsim::goldsrc {

/// An earlier nudge that fits lets the move go on but is not applied, so a player sunk into a floor never gets out.
inline constexpr std::uint32_t first_applied_nudge = 27;

/// The game tries at most every 50 ms, and touches what holds the player each time.
template <class A>
bool is_time_to_try(Move<A>& move, Slot<Solid> holder) {
    Player& player = move.player;
    const float now = narrow(static_cast<double>(player.clock_ms) * 0.001);
    if (widen(player.last_nudge_time) >= widen(now) - 0.05) return false;
    player.last_nudge_time = now;
    move.touch(holder);
    return true;
}

template <class A>
bool try_next_nudge(Move<A>& move) {
    Player& player = move.player;
    const std::uint32_t index = player.nudge_counter++ % stuck_nudges.size();
    const Vec3 nudged = player.origin + stuck_nudges[index];
    if (move.is_blocked(nudged)) return false;
    player.nudge_counter = 0;
    if (index >= first_applied_nudge) player.origin = nudged;
    return true;
}

template <class A>
bool try_every_nudge(Move<A>& move) {
    for (const Vec3& nudge : stuck_nudges) {
        if (move.is_blocked(move.player.origin + nudge)) continue;
        move.player.origin += nudge;
        return true;
    }
    return false;
}

template <class A>
bool try_nudging_out(Move<A>& move, Slot<Solid> holder) {
    if (!move.rules.tries_every_nudge || move.collision.is_crate(holder))
        return is_time_to_try(move, holder) && try_next_nudge(move);
    if (try_every_nudge(move)) return true;
    is_time_to_try(move, holder);
    return false;
}

template <class A>
bool try_ducking_out(Move<A>& move) {
    duck(move);
    // The duck stage will run again in its turn, and must not see the same press twice.
    move.player.old_buttons.set(Button::duck, move.is_held(Button::duck));
    const Slot<Solid> holder = move.collision.solid_at(hull_of(move.player), move.player.origin);
    return !holder || try_nudging_out(move, holder);
}

/// False when the player is stuck, which ends the move.
template <class A>
bool unstick(Move<A>& move) {
    const Slot<Solid> holder = move.collision.solid_at(hull_of(move.player), move.player.origin);
    if (!holder) {
        move.player.nudge_counter = 0;
        return true;
    }
    const bool free = try_nudging_out(move, holder) || (move.rules.tries_every_nudge && try_ducking_out(move));
    if (!free) move.events.add(Event::stuck);
    move.note(free ? "unstick" : "stuck");
    return free;
}

}  // namespace pmsim::goldsrc
