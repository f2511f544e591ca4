#include "engines/source/move/move.hpp"

namespace pmsim::source {
namespace {

constexpr double seconds_to_stand = 0.2;

double seconds_into_change(const Player& player) {
    return widen(std::max(0.0F, full_timer - player.duck_timer) * 0.001F);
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

void get_up(Move& move) {
    time_release(move, move.player.ducked);
    if (const std::optional<Vec3> spot = standing_spot(move)) {
        rise(move, *spot);
    } else {
        stay_down(move);
    }
}

}  // namespace

void duck(Move& move) {
    slow_ducked_moves(move);
    if (is_held(move, Button::duck)) {
        go_down(move);
    } else if (move.player.ducked || move.player.changing) {
        get_up(move);
    }
}

void slow_ducked_moves(Move& move) {
    if (move.player.ducked && move.player.ground) scale_moves(move, 0.33333333F);
}

void blend_eyes(Move& move, float part) {
    const float square = part * part;
    const float eased = 3 * square - 2 * square * part;
    move.player.eye_height = move.game.low.eye_height * eased + move.game.tall.eye_height * (1 - eased);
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
    } else {
        finish_ducking(move, !player.ground);
    }
}

void finish_ducking(Move& move, bool feet_rise) {
    settle_stance(move, true);
    if (feet_rise) move.player.origin.z += move.game.air_duck_rise;
    lift_out_of_solids(move);
    move.game.check_ground(move);
    note(move, "duck");
}

void time_release(Move& move, bool was_ducked) {
    if (!was_held(move, Button::duck)) return;
    float& timer = move.player.duck_timer;
    const float part_done = (full_timer - timer) / narrow(1000 * move.game.seconds_to_duck);
    timer = was_ducked ? full_timer : 800 + part_done * 200;
}

std::optional<Vec3> standing_spot(Move& move) {
    const Player& player = move.player;
    // In the air the feet drop, even if the box never became short.
    const Vec3 spot = player.ground ? player.origin : raised(player.origin, -move.game.air_duck_rise);
    const Trace way = move.collision.sweep(move.game.tall.box, player.origin, spot);
    return way.fraction == 1 && !way.began_inside ? std::optional(spot) : std::nullopt;
}

void stay_down(Move& move) {
    if (move.player.duck_timer == full_timer) return;
    settle_stance(move, true);
    move.player.duck_timer = full_timer;
}

void rise(Move& move, const Vec3& spot) {
    const double elapsed = seconds_into_change(move.player);
    if (elapsed <= seconds_to_stand && move.player.ground) {
        move.player.changing = true;
        blend_eyes(move, narrow(1 - elapsed / seconds_to_stand));
    } else {
        finish_standing(move, spot);
    }
}

void finish_standing(Move& move, const Vec3& spot) {
    settle_stance(move, false);
    move.player.origin = spot;
    move.player.duck_timer = 0;
    // A ground found here comes before this tick's jump and never sees a landing: the jumpbug.
    move.game.check_ground(move);
    note(move, "unduck");
}

}  // namespace pmsim::source
