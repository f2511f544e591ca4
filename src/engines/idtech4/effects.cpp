#include "engines/idtech4/move.hpp"

namespace pmsim::idtech4 {

void apply_segment_keys(Player& player, const Values& keys) {
    if (const auto level = keys.number("influence")) {
        if (*level == 0 && player.influence != Influence::none) player.velocity = {};
        player.influence = static_cast<Influence>(static_cast<int>(*level));
    }
    if (const auto view = keys.vector("set_view_angles")) {
        player.view = narrow(*view);
        // These are still the last frame's, so a turn of the mouse in this frame is added on top.
        player.delta = player.view - player.command_angles;
    }
    if (const auto delta = keys.vector("delta_view_angles")) player.delta = narrow(*delta);
    if (const auto shove = keys.vector("knockback.velocity")) player.velocity += narrow(*shove);
    if (const auto msec = keys.number("knockback.msec"); msec && player.timer.msec == 0)
        player.timer = {.msec = static_cast<int>(*msec), .knockback = true};
    if (const auto turn = keys.number("delta_yaw_step")) player.delta.y += narrow(*turn);
}

}  // namespace pmsim::idtech4
