#include "engines/goldsrc/move/move.hpp"
#include "engines/nudges.hpp"

namespace pmsim::goldsrc {
namespace {

/// An earlier nudge that fits lets the move go on but is not applied, so a player sunk into a floor never gets out.
constexpr std::uint32_t first_applied_nudge = 27;

bool try_next_nudge(Move& move) {
    Player& player = move.player;
    const float now = narrow(static_cast<double>(player.clock_ms) * 0.001);
    if (widen(player.last_nudge_time) >= widen(now) - 0.05) return false;
    player.last_nudge_time = now;
    const std::uint32_t index = player.nudge_counter++ % stuck_nudges.size();
    const Vec3 nudged = player.origin + stuck_nudges[index];
    if (is_blocked(move, nudged)) return false;
    player.nudge_counter = 0;
    if (index >= first_applied_nudge) player.origin = nudged;
    return true;
}

bool try_every_nudge(Move& move) {
    for (const Vec3& nudge : stuck_nudges) {
        if (is_blocked(move, move.player.origin + nudge)) continue;
        move.player.origin += nudge;
        return true;
    }
    return false;
}

bool try_ducking_out(Move& move) {
    duck(move);
    // The duck stage will run again in its turn, and must not see the same press twice.
    move.player.old_buttons.set(Button::duck, is_held(move, Button::duck));
    return !is_blocked(move, move.player.origin) || try_every_nudge(move);
}

}  // namespace

bool unstick(Move& move) {
    if (!is_blocked(move, move.player.origin)) {
        move.player.nudge_counter = 0;
        return true;
    }
    const bool free =
        move.rules.tries_every_nudge ? try_every_nudge(move) || try_ducking_out(move) : try_next_nudge(move);
    if (!free) move.events.add(Event::stuck);
    note(move, free ? "unstick" : "stuck");
    return free;
}

}  // namespace pmsim::goldsrc
