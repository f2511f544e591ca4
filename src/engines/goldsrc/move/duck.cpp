#include "engines/goldsrc/move/move.hpp"

namespace pmsim::goldsrc {
namespace {

constexpr int duck_timer_start = 1000;
constexpr int duck_timer_when_down = 600;
constexpr float duck_drop = half_extents(Hull::standing).z - half_extents(Hull::ducked).z;

void slow_moves(Move& move) {
    const Player& player = move.player;
    const bool on_the_way = is_held(move, Button::duck) || player.ducking;
    if (!player.ducked && !(move.rules.slows_from_duck_press && on_the_way)) return;
    move.forwardmove = formula::ducked_move(move.rules, move.forwardmove);
    move.sidemove = formula::ducked_move(move.rules, move.sidemove);
    move.upmove = formula::ducked_move(move.rules, move.upmove);
}

void lift_clear(Move& move) {
    Vec3 lifted = move.player.origin;
    for (int tries = 0; tries < 36; ++tries, lifted.z += 1) {
        if (is_blocked(move, lifted)) continue;
        move.player.origin = lifted;
        return;
    }
}

void finish_ducking(Move& move) {
    Player& player = move.player;
    player.ducked = true;
    player.ducking = false;
    player.eye_height = ducked_eye_height;
    // In the air the origin stays, so the feet come up.
    if (player.ground != nullptr) {
        player.origin.z -= duck_drop;
        lift_clear(move);
        categorize_position(move);
    }
    note(move, "duck");
}

void lower_eyes(Move& move) {
    const float progress = 2.5F * narrow(1 - move.player.duck_timer / 1000.0);
    const float square = progress * progress;
    const float eased = 3 * square - 2 * square * progress;
    move.player.eye_height = (ducked_eye_height - duck_drop) * eased + move.rules.eye_height * (1 - eased);
}

/// The lift on the ground is given even if the duck never completed: the ducktap. In the air the feet come down, and
/// may find ground in time for a jump in this same step: the jumpbug.
void try_to_stand(Move& move) {
    Player& player = move.player;
    HullTracer& tracer = move.context.tracer;
    Vec3 target = player.origin;
    if (player.ground != nullptr) target.z += duck_drop;
    if (tracer.is_blocked(hull_of(player), target) || tracer.is_blocked(Hull::standing, target)) return;
    if (player.ducking && player.ground != nullptr) move.events.add(Event::ducktap);
    player.origin = target;
    player.ducked = false;
    player.ducking = false;
    player.eye_height = move.rules.eye_height;
    player.duck_timer = 0;
    categorize_position(move);
    note(move, "unduck");
}

}  // namespace

void duck(Move& move) {
    Player& player = move.player;
    if (is_dead(player)) {
        if (player.ducked && move.rules.dead_stand_up) try_to_stand(move);
        return;
    }
    slow_moves(move);
    if (!is_held(move, Button::duck)) {
        if (player.ducking || player.ducked) try_to_stand(move);
        return;
    }
    if (is_newly_pressed(move, Button::duck) && !player.ducked) {
        player.ducking = true;
        player.duck_timer = duck_timer_start;
    }
    if (!player.ducking) return;
    if (player.duck_timer <= duck_timer_when_down || player.ground == nullptr) {
        finish_ducking(move);
    } else {
        lower_eyes(move);
    }
}

}  // namespace pmsim::goldsrc
