#include "engines/nudges.hpp"
#include "engines/source/move/move.hpp"

namespace pmsim::source {
namespace {

bool is_check_due(const Move& move) {
    const auto interval = static_cast<std::uint64_t>(move.game.stuck_check_seconds / move.seconds);
    return move.player.nudge_counter != 0 || (move.player.ticks + 1) % interval == 0;
}

bool try_next_nudge(Move& move) {
    Player& player = move.player;
    const float now = time_of(move);
    if (widen(player.last_nudge_time) >= widen(now) - 0.05) return false;
    player.last_nudge_time = now;
    const Vec3 nudged = player.origin + stuck_nudges[player.nudge_counter++ % stuck_nudges.size()];
    if (is_blocked(move, nudged)) return false;
    player.origin = nudged;
    note(move, "unstick");
    return true;
}

}  // namespace

bool unstick(Move& move) {
    if (!is_check_due(move)) return true;
    if (is_blocked(move, move.player.origin) && !try_next_nudge(move)) {
        move.events.add(Event::stuck);
        note(move, "stuck");
        return false;
    }
    move.player.nudge_counter = 0;
    return true;
}

}  // namespace pmsim::source
