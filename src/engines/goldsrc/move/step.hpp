#pragma once

#include <type_traits>

#include "pmsim/core/frame.hpp"

#include "engines/goldsrc/entities/frame.hpp"
#include "engines/goldsrc/move/dead.hpp"
#include "engines/goldsrc/move/duck.hpp"
#include "engines/goldsrc/move/input.hpp"
#include "engines/goldsrc/move/jump.hpp"
#include "engines/goldsrc/move/ladder.hpp"
#include "engines/goldsrc/move/server.hpp"
#include "engines/goldsrc/move/stuck.hpp"
#include "engines/goldsrc/move/triggers.hpp"
#include "engines/goldsrc/move/walk.hpp"
#include "engines/goldsrc/move/water.hpp"

namespace pmsim::goldsrc {

template <class A>
void land(Move<A>& move) {
    Player& player = move.player;
    player.velocity.z = 0;
    if (move.rules.landing_punches(player.fall_velocity, player.water_level)) {
        player.punch.z = narrow(widen(player.fall_velocity) * 0.013);
        player.punch.x = std::min(player.punch.x, 8.0F);
    }
    player.fall_velocity = 0;
}

template <class A>
bool asks_to_jump(const Move<A>& move) {
    return move.is_held(Button::jump) && (move.cvars.autojump != 0 || move.is_newly_pressed(Button::jump));
}

template <class A>
void move_out_of_water(Move<A>& move) {
    Player& player = move.player;
    move.seen.dry = true;
    if (asks_to_jump(move) && player.ground && !move.ladder) jump(move);
    if (player.ground) {
        player.velocity.z = 0;
        apply_friction(move);
    }
    clamp_velocity(move);
    if (player.ground) {
        move_on_ground(move);
    } else {
        move_in_air(move);
    }
    categorize_position(move);
    player.velocity -= player.base_velocity;
    clamp_velocity(move);
    move.note("position check");
    if (player.water_level < 2) apply_second_half_of_gravity(move);
    if (player.ground) {
        land(move);
        move.note("landing");
    }
}

template <class A>
void walk(Move<A>& move) {
    const Player& player = move.player;
    // Gravity is applied in two halves around the move, which makes the arc exact at any frame rate.
    if (player.water_level < 2 && player.hop_timer == 0) apply_first_half_of_gravity(move);
    if (player.hop_timer != 0) {
        continue_hop(move);
    } else if (player.water_level >= 2) {
        move_in_water(move);
    } else {
        move_out_of_water(move);
    }
}

template <class A>
void brake_for_use(Move<A>& move) {
    if (move.rules.use != UseRule::brakes || !move.is_held(Button::use) || !move.player.ground) return;
    move.player.velocity *= 0.3F;
    move.note("use");
}

/// The part of a step that is the game's `PM_PlayerMove`.
template <class A>
void move_player(Move<A>& move) {
    Player& player = move.player;
    read_input(move);
    reduce_timers(move);
    if (!unstick(move)) return;
    move.seen.first_floor = categorize_position(move);
    if (!player.ground) player.fall_velocity = -player.velocity.z;
    move.note("position check");
    if (!is_dead(player)) move.ladder = move.collision.ladder_at(hull_of(player), player.origin);
    duck(move);
    use_ladder(move);
    brake_for_use(move);
    switch (player.mode) {
        case Mode::walk: walk(move); break;
        case Mode::climb: climb(move); break;
        case Mode::dead: toss_body(move); break;
    }
}

/// The move, and what follows from it for the player.
template <class A>
void move_and_conclude(Move<A>& move) {
    Player& player = move.player;
    move.seen.is_first_step = !player.has_stepped;
    move.seen.had_ground = static_cast<bool>(player.ground);
    move.seen.was_ducked = player.ducked;
    prepare_player(move);
    if (move.recorder != nullptr) move.recorder->move_began(player.origin, player.velocity);
    move_player(move);
    if (move.recorder != nullptr) move.recorder->move_ended(player.origin, player.velocity);

    player.grounded = static_cast<bool>(player.ground);
    move.seen.conclude(player.grounded, player.ducked, player.velocity, move.contacts, move.events);
    player.has_stepped = true;
    if (player.mode == Mode::walk && !move.rules.friction_factor_lasts) player.friction = 1;
    player.old_buttons = move.buttons;
}

/// `map` is null unless the map is live. `takes_short_way` may move the player in the stages' stead.
template <class A, class TakesShortWay>
void run_step(Move<A>& move, SpentTriggers& spent, Scene* map, TakesShortWay takes_short_way) {
    Player& player = move.player;
    const Slot<Solid> old_ground = player.ground;
    const bool is_use_fresh = move.is_newly_pressed(Button::use);
    hand_over_base_velocity(move);
    if (map != nullptr) {
        move.touches.clear();
        begin_step(*map, move.seconds);
    }
    if (!takes_short_way()) move_and_conclude(move);
    if (map != nullptr) {
        end_step(*map, {move.touches, move.events.has(Event::stuck) && player.ground == old_ground, is_use_fresh});
    } else {
        touch_triggers(move, spent);
    }
    take_fall_damage(move);
}

/// A long command is halved until it fits in a step, and each halving drops an odd millisecond.
template <class A, class TakesShortWay = std::false_type>
void run_command(Player& player, Context& context, SpentTriggers& spent, Scene* map, const Command& command,
                 Frame& frame, Recorder* recorder, TakesShortWay takes_short_way = {}) {
    int msec = command.msec;
    int steps = 1;
    for (; msec > longest_step_ms; msec /= 2) steps *= 2;

    for (; steps > 0; --steps) {
        Move<A> move = begin_move<A>(player, context, map != nullptr ? &map->live : nullptr, command, msec, recorder);
        run_step(move, spent, map, takes_short_way);
        frame.events.add(move.events);
        if (move.forced_view) frame.forced_view = move.forced_view;
    }
}

}  // namespace pmsim::goldsrc
