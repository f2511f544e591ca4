#include "engines/goldsrc/move/move.hpp"

namespace pmsim::goldsrc {
namespace {

/// Starts a hop out of the water if there is a wall at the waist and none at the top of the head.
void look_for_ledge(Move& move) {
    Player& player = move.player;
    const Vec3 ahead = flat(move.forward);
    if (player.velocity.z < -180 || dot(flat(player.velocity), ahead) < 0) return;
    Vec3 start = player.origin;
    const auto feel = [&] { return move.context.tracer.sweep(Hull::point, start, start + ahead * 24); };
    start.z += 8;
    const HullTrace wall = feel();
    if (wall.fraction == 1 || !(std::abs(wall.normal.z) < 0.1F)) return;
    start.z += half_height(player) - 8;
    if (feel().fraction != 1) return;
    player.hop_timer = 2000;
    player.hop_velocity = wall.normal * -50;
    player.hopping = true;
    player.velocity.z = 225;
    move.events.add(Event::waterjump);
    note(move, "water jump");
}

void swim_up(Move& move) {
    Player& player = move.player;
    if (player.hop_timer != 0) {
        player.hop_timer -= move.msec;
        return;
    }
    player.ground = nullptr;
    player.velocity.z = player.liquid == Contents::water ? 100.0F : (player.liquid == Contents::slime ? 80.0F : 50.0F);
    note(move, "swim up");
}

/// Returns the speed that is left.
float apply_drag(Move& move) {
    Player& player = move.player;
    const float speed = length(player.velocity);
    if (speed == 0) return 0;
    const float loss = formula::swimming_loss(move.rules, speed, move.cvars.friction, player.friction, move.seconds);
    const float left = std::max(speed - loss, 0.0F);
    player.velocity *= left / speed;
    note(move, "water friction");
    return left;
}

void swim(Move& move) {
    Player& player = move.player;
    Vec3 wish = move.forward * move.forwardmove + move.right * move.sidemove;
    wish.z += move.forwardmove == 0 && move.sidemove == 0 && move.upmove == 0 ? -60 : move.upmove;
    float wish_speed = length(wish);
    if (wish_speed > move.speed_limit) {
        wish *= move.speed_limit / wish_speed;
        wish_speed = move.speed_limit;
    }
    wish_speed = narrow(widen(wish_speed) * 0.8);

    player.velocity += player.base_velocity;
    const float room = wish_speed - apply_drag(move);
    if (wish_speed < 0.1F) return;  // Without moving at all.
    if (room > 0) {
        const float gain =
            formula::swimming_gain(move.rules, move.cvars.accelerate, wish_speed, player.friction, move.seconds);
        player.velocity += unit(wish) * std::min(gain, room);
        note(move, "water acceleration");
    }

    // Coming down on the target from above is how a swimmer climbs steps and rests on the bottom.
    const Vec3 target = player.origin + player.velocity * move.seconds;
    const HullTrace down = sweep(move, {target.x, target.y, target.z + (move.cvars.stepsize + 1)}, target);
    if (down.started_solid) {
        slide(move);
    } else {
        player.origin = down.end;
    }
}

}  // namespace

void move_in_water(Move& move) {
    Player& player = move.player;
    if (player.water_level == 2) look_for_ledge(move);
    if (is_held(move, Button::jump)) swim_up(move);
    swim(move);
    player.velocity -= player.base_velocity;
    note(move, "swim");
    categorize_position(move);
    note(move, "position check");
}

void continue_hop(Move& move) {
    Player& player = move.player;
    player.hop_timer -= move.msec;
    // A timer that lands exactly on 0 leaves `hopping` set.
    if (player.hop_timer < 0 || player.water_level == 0) {
        player.hop_timer = 0;
        player.hopping = false;
    }
    player.velocity.x = player.hop_velocity.x;
    player.velocity.y = player.hop_velocity.y;
    slide(move);
    check_water(move);
    note(move, "water jump");
}

}  // namespace pmsim::goldsrc
