#include "engines/source/move/move.hpp"
#include "engines/source/move/triggers.hpp"

namespace pmsim::source {
namespace {

void track_fall(Player& player) {
    if (!player.ground) player.fall_velocity = -player.velocity.z;
}

/// The up move counts, so it costs speed on land too.
void limit_moves(Move& move) {
    const Vec3 moves{move.forwardmove, move.sidemove, move.upmove};
    if (dot(moves, moves) > move.speed_limit * move.speed_limit) scale_moves(move, move.speed_limit / length(moves));
}

void move_out_of_water(Move& move) {
    Player& player = move.player;
    move.game.jump(move);
    if (player.ground) {
        player.velocity.z = 0;
        move.game.brake(move);
        move.game.walk(move);
    } else {
        clamp_velocity(move);
        move_in_air(move);
    }
    move.game.check_ground(move);
    clamp_velocity(move);
    check_water(move);
    note(move, "position check");
    if (player.water_level < 2) apply_second_half_of_gravity(move);
    if (player.ground) move.game.land(move);
}

/// The part of a tick that is the game's `PlayerMove`.
void move_player(Move& move) {
    Player& player = move.player;
    if (move.game.set_pace != nullptr) move.game.set_pace(move);
    limit_moves(move);
    decay_punch(move);
    move.game.run_timers(move);
    if (!unstick(move)) return;
    find_ground(move);
    track_fall(player);
    move.game.duck(move);
    use_ladder(move);
    if (player.on_ladder) {
        move_on_ladder(move);
    } else {
        move.game.move_off_ladder(move);
    }
}

}  // namespace

void find_ground(Move& move) {
    Player& player = move.player;
    if (player.was_displaced || player.on_ladder) {
        move.game.check_ground(move);
        note(move, "position check");
    } else if (player.velocity.z > 250) {
        leave_ground(player);
    }
    if (player.ground) move.seen.first_floor = player.ground_normal;
}

void run_duck_timer(Move& move) { run_down(move.player.duck_timer, move); }

void move_off_ladder(Move& move) {
    check_water(move);
    move_by_water_level(move, move_out_of_water);
}

void move_by_water_level(Move& move, void (*on_land)(Move&)) {
    const Player& player = move.player;
    if (player.water_level < 2) apply_first_half_of_gravity(move);
    if (player.hop_timer != 0) {
        continue_hop(move);
    } else if (player.water_level >= 2) {
        move_in_water(move);
    } else {
        move.seen.dry = true;
        on_land(move);
    }
}

void run_tick(Move& move, Triggers& triggers) {
    Player& player = move.player;
    const Box& first_box = box_of(move);
    move.seen.is_first_step = ++player.ticks == 1;
    move.seen.had_ground = player.ended_on_ground;
    move.seen.was_ducked = player.ducked;
    hand_over_base_velocity(move);
    track_fall(player);
    move_player(move);
    player.ended_on_ground = static_cast<bool>(player.ground);
    move.seen.conclude(player.ended_on_ground, player.ducked, player.velocity, move.contacts, move.events);
    if (move.jumped_off_nothing) move.events.remove(Event::jumpbug);

    triggers.touch(move, first_box);
    if (player.ground) player.fall_velocity = 0;
    player.old_buttons = move.buttons;
}

}  // namespace pmsim::source
