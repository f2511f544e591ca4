#include "engines/source/move/move.hpp"

namespace pmsim::source {
namespace {

constexpr float full_timer = 1000;
constexpr double seconds_to_stand = 0.2;

double seconds_into_change(const Player& player) {
    return widen(std::max(0.0F, full_timer - player.duck_timer) * 0.001F);
}

/// `part` is 0 when standing and 1 when ducked.
void blend_eyes(Move& move, float part) {
    const float square = part * part;
    const float eased = 3 * square - 2 * square * part;
    move.player.eye_height = move.game.low.eye_height * eased + move.game.tall.eye_height * (1 - eased);
}

void settle_stance(Move& move, bool ducked) {
    Player& player = move.player;
    player.ducked = ducked;
    player.changing = false;
    player.eye_height = stance_of(player, move.game).eye_height;
}

void lift_out_of_solids(Move& move) {
    Vec3 lifted = move.player.origin;
    for (int units = 0; units <= 36; ++units, lifted.z += 1) {
        if (is_blocked(move, lifted)) continue;
        move.player.origin = lifted;
        return;
    }
}

void go_down(Move& move) {
    Player& player = move.player;
    // So a player who presses duck again while rising stays changing, and cannot jump, for as long as it is held.
    if (player.ducked) return;
    if (!was_held(move, Button::duck)) {
        player.duck_timer = full_timer;
        player.changing = true;
    }
    if (!player.changing) return;
    const double elapsed = seconds_into_change(player);
    if (elapsed <= move.game.seconds_to_duck && player.ground) {
        blend_eyes(move, narrow(elapsed / move.game.seconds_to_duck));
        return;
    }
    settle_stance(move, true);
    if (!player.ground) player.origin.z += move.game.air_duck_rise;
    lift_out_of_solids(move);
    move.game.check_ground(move);
    note(move, "duck");
}

void get_up(Move& move) {
    Player& player = move.player;
    if (was_held(move, Button::duck)) {
        const float part_done = (full_timer - player.duck_timer) / narrow(1000 * move.game.seconds_to_duck);
        player.duck_timer = player.ducked ? full_timer : 800 + part_done * 200;
    }
    // In the air the feet drop, even if the box never became short.
    const Vec3 spot = player.ground ? player.origin : raised(player.origin, -move.game.air_duck_rise);
    const Trace way = move.collision.sweep(move.game.tall.box, player.origin, spot);
    if (way.fraction != 1 || way.began_inside) {
        if (player.duck_timer == full_timer) return;
        settle_stance(move, true);
        player.duck_timer = full_timer;
        return;
    }
    const double elapsed = seconds_into_change(player);
    if (elapsed <= seconds_to_stand && player.ground) {
        player.changing = true;
        blend_eyes(move, narrow(1 - elapsed / seconds_to_stand));
        return;
    }
    settle_stance(move, false);
    player.origin = spot;
    player.duck_timer = 0;
    // A ground found here comes before this tick's jump and never sees a landing: the jumpbug.
    move.game.check_ground(move);
    note(move, "unduck");
}

}  // namespace

void duck(Move& move) {
    const Player& player = move.player;
    if (player.ducked && player.ground) {
        constexpr float ducked_speed = 0.33333333F;
        move.forwardmove *= ducked_speed;
        move.sidemove *= ducked_speed;
        move.upmove *= ducked_speed;
    }
    if (is_held(move, Button::duck)) {
        go_down(move);
    } else if (player.ducked || player.changing) {
        get_up(move);
    }
}

}  // namespace pmsim::source
