#include "engines/idtech4/move.hpp"

namespace pmsim::idtech4 {
namespace {

void cancel_moves(UserCommand& command) { command.forwardmove = command.sidemove = command.upmove = 0; }

void run_timer(Move& move) {
    Timer& timer = move.player.timer;
    timer.msec -= move.context.msec;
    if (timer.msec <= 0) timer = {};
}

void move_body(Move& move) {
    const Player& player = move.player;
    if (is_dead(player)) {
        move_dead(move);
    } else if (player.footing.on_ladder) {
        climb(move);
    } else if (player.timer.water_jump) {
        continue_water_jump(move);
    } else if (player.footing.water_level >= 2) {
        move_in_water(move);
    } else if (player.footing.walking) {
        move_on_ground(move);
    } else {
        move_in_air(move);
    }
}

/// The game's `MovePlayer`.
void move_player(Move& move) {
    if (move.player.noclip) {
        fly(move);
        run_timer(move);
        return;
    }
    if (is_dead(move.player)) cancel_moves(move.command);
    check_water(move);
    check_ground(move);
    check_ladder(move);
    check_crouch(move);
    run_timer(move);
    move_body(move);
    check_water(move);
    check_ground(move);
}

}  // namespace

void run_frame(Move& move) {
    Player& player = move.player;
    if (player.influence != Influence::none) cancel_moves(move.command);
    choose_speed(move);
    update_view(move);
    player.footing = {};
    if (move.command.upmove < jumping_move) player.jump_is_held = false;

    const bool frozen = player.influence == Influence::frozen && !is_dead(player) && !player.noclip;
    if (frozen) {
        note(move, "frozen");
    } else {
        move_player(move);
    }
    if (player.footing.walking && player.was_airborne) move.events.add(Event::land);
    player.was_airborne = !frozen && !player.footing.walking;
}

}  // namespace pmsim::idtech4
