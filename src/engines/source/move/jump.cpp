#include "engines/source/move/move.hpp"

namespace pmsim::source {

void jump(Move& move) {
    if (!can_jump(move)) return;
    take_off(move);
    apply_second_half_of_gravity(move);
}

bool can_jump(const Move& move) {
    const Player& player = move.player;
    return is_pressed(move, Button::jump) && player.ground && !(player.ducked && player.changing);
}

void cap_hop(Move& move, float limit) {
    if (length(move.player.velocity) <= limit) return;
    move.player.velocity = held_to(move.player.velocity, limit);
    move.events.add(Event::bhop_cap);
    note(move, "bunnyhop cap");
}

void take_off(Move& move) {
    const float launch_speed = move.game.jump_speed;
    Player& player = move.player;
    leave_ground(player);
    // A standing jump keeps the first half of gravity and so loses half a tick's worth more than a ducked one.
    player.velocity.z = player.ducked || player.changing ? launch_speed : player.velocity.z + launch_speed;
    move.events.add(Event::jump);
    note(move, "jump");
}

}  // namespace pmsim::source
