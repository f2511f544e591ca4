#include "engines/source/move/move.hpp"

namespace pmsim::source {
namespace {

void swim_up(Move& move) {
    Player& player = move.player;
    if (player.hop_timer != 0) {
        // The game takes seconds from a timer that counts milliseconds.
        player.hop_timer -= move.seconds;
        return;
    }
    leave_ground(player);
    player.velocity.z = player.liquid == Contents::slime || player.liquid == Contents::lava ? 80 : 100;
    note(move, "swim up");
}

Vec3 swimming_wish(const Move& move) {
    const bool is_idle = move.forwardmove == 0 && move.sidemove == 0 && move.upmove == 0;
    const bool sinks = is_idle && !is_held(move, Button::jump);
    return raised(wished_velocity(move), sinks ? -60 : move.game.swimming_rise(move));
}

/// Returns the speed that is left.
float apply_drag(Move& move) {
    Player& player = move.player;
    const float speed = length(player.velocity);
    if (speed == 0) return 0;
    float left = speed - move.seconds * speed * move.cvars.friction * player.surface_friction;
    if (left < 0.1F) left = 0;
    player.velocity *= left / speed;
    note(move, "water drag");
    return left;
}

/// The room is measured against the whole speed, so strafing gains nothing in water.
void accelerate_in_water(Move& move, float speed) {
    Player& player = move.player;
    Vec3 wish = swimming_wish(move);
    const float size = length(wish);
    if (size > move.speed_limit) wish *= move.speed_limit / size;
    const float wished_speed = narrow(widen(std::min(size, move.speed_limit)) * 0.8);
    const float room = wished_speed - speed;
    if (wished_speed < 0.1F) return;
    const float gain = move.cvars.accelerate * wished_speed * move.seconds * player.surface_friction;
    if (move.recorder != nullptr) [[unlikely]]
        move.recorder->acceleration({unit(wish), wished_speed, wished_speed, room, gain});
    if (room <= 0) return;
    player.velocity += unit(wish) * std::min(gain, room);
    note(move, "water acceleration");
}

void advance_in_water(Move& move) {
    Player& player = move.player;
    const Vec3 destination = player.origin + player.velocity * move.seconds;
    if (sweep(move, player.origin, destination).fraction == 1) {
        const Trace from_above = sweep(move, raised(destination, move.cvars.stepsize + 1), destination);
        if (!from_above.began_inside) {
            player.origin = from_above.end;
            return;
        }
    } else if (player.ground) {
        move.game.slide_or_step(move);
        return;
    }
    slide(move);
}

}  // namespace

bool is_backing_from(const Player& player, const Vec3& ahead) { return dot(unit(level(player.velocity)), ahead) < 0; }

void try_hop(Move& move) {
    const Vec3 ahead = level_forward(move);
    if (!is_backing_from(move.player, ahead)) try_hop_toward(move, ahead);
}

void try_hop_toward(Move& move, const Vec3& ahead) {
    Player& player = move.player;
    if (player.velocity.z < -180) return;
    const Vec3 waist = waist_of(move);
    const Trace wall = sweep(move, waist, waist + ahead * move.game.water_hop_reach);
    if (wall.fraction == 1) return;
    const Vec3 above = raised(raised(player.origin, player.eye_height), 8);
    const Trace over = sweep(move, above, above + ahead * move.game.water_hop_reach);
    if (over.fraction < 1 || !is_walkable(sweep(move, over.end, raised(over.end, -1024)).normal)) return;
    player.hop_velocity = wall.normal * -50;
    player.velocity.z = move.game.water_hop_speed;
    player.hop_timer = 2000;
    move.events.add(Event::waterjump);
    note(move, "water jump");
}

float swimming_rise(const Move& move) {
    if (is_held(move, Button::jump)) return move.own_speed_limit;
    return move.upmove + std::clamp(move.forwardmove * move.forward.z * 2, 0.0F, move.own_speed_limit);
}

void move_in_water(Move& move) {
    if (move.player.water_level == 2) move.game.try_hop(move);
    if (is_held(move, Button::jump)) swim_up(move);
    accelerate_in_water(move, apply_drag(move));
    with_base_velocity(move, advance_in_water);
    note(move, "water move");
    move.game.check_ground(move);
    note(move, "position check");
}

void continue_hop(Move& move) {
    Player& player = move.player;
    player.hop_timer -= 1000 * move.seconds;
    if (player.hop_timer <= 0 || player.water_level == 0) player.hop_timer = 0;
    player.velocity.x = player.hop_velocity.x;
    player.velocity.y = player.hop_velocity.y;
    note(move, "water jump");
    slide(move);
    check_water(move);
    note(move, "water jump move");
}

}  // namespace pmsim::source
