#include "engines/source/move/move.hpp"

namespace pmsim::source {

void jump(Move& move) {
    const float launch_speed = move.game.jump_speed;
    Player& player = move.player;
    if (!is_held(move, Button::jump) || was_held(move, Button::jump) || !player.ground) return;
    if (player.ducked && player.changing) return;
    leave_ground(player);
    // A standing jump keeps the first half of gravity and so loses half a tick's worth more than a ducked one.
    player.velocity.z = player.ducked || player.changing ? launch_speed : player.velocity.z + launch_speed;
    move.events.add(Event::jump);
    note(move, "jump");
    apply_second_half_of_gravity(move);
}

}  // namespace pmsim::source
