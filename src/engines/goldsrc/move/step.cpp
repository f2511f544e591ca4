#include "engines/goldsrc/move/move.hpp"

namespace pmsim::goldsrc {
namespace {

void land(Move& move) {
    Player& player = move.player;
    player.velocity.z = 0;
    if (move.rules.landing_punches(player.fall_velocity, player.water_level)) {
        player.punch.z = narrow(widen(player.fall_velocity) * 0.013);
        player.punch.x = std::min(player.punch.x, 8.0F);
    }
    player.fall_velocity = 0;
}

bool asks_to_jump(const Move& move) {
    return is_held(move, Button::jump) && (move.cvars.autojump != 0 || is_newly_pressed(move, Button::jump));
}

void move_out_of_water(Move& move) {
    Player& player = move.player;
    move.seen.dry = true;
    if (asks_to_jump(move) && player.ground != nullptr && move.ladder == nullptr) jump(move);
    if (player.ground != nullptr) {
        player.velocity.z = 0;
        apply_friction(move);
    }
    clamp_velocity(move);
    if (player.ground != nullptr) {
        move_on_ground(move);
    } else {
        move_in_air(move);
    }
    categorize_position(move);
    player.velocity -= player.base_velocity;
    clamp_velocity(move);
    note(move, "position check");
    if (player.water_level < 2) apply_second_half_of_gravity(move);
    if (player.ground != nullptr) {
        land(move);
        note(move, "landing");
    }
}

void walk(Move& move) {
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

void brake_for_use(Move& move) {
    if (move.rules.use != UseRule::brakes || !is_held(move, Button::use) || move.player.ground == nullptr) return;
    move.player.velocity *= 0.3F;
    note(move, "use");
}

}  // namespace

void move_player(Move& move) {
    Player& player = move.player;
    read_input(move);
    reduce_timers(move);
    if (!unstick(move)) return;
    move.seen.first_floor = categorize_position(move);
    if (player.ground == nullptr) player.fall_velocity = -player.velocity.z;
    note(move, "position check");
    if (!is_dead(player)) move.ladder = move.context.tracer.ladder_at(hull_of(player), player.origin);
    duck(move);
    use_ladder(move);
    brake_for_use(move);
    switch (player.mode) {
        case Mode::walk: walk(move); break;
        case Mode::climb: climb(move); break;
        case Mode::dead: toss_body(move); break;
    }
}

void run_step(Move& move, SpentTriggers& spent) {
    Player& player = move.player;
    move.seen.is_first_step = !player.has_stepped;
    move.seen.had_ground = player.ground != nullptr;
    move.seen.was_ducked = player.ducked;
    hand_over_base_velocity(move);
    prepare_player(move);
    move_player(move);
    move.seen.conclude(player.ground != nullptr, player.ducked, player.velocity, move.events);

    player.has_stepped = true;
    player.grounded = player.ground != nullptr;
    if (player.mode == Mode::walk && !move.rules.friction_factor_lasts) player.friction = 1;
    player.old_buttons = move.buttons;

    touch_triggers(move, spent);
    take_fall_damage(move);
}

}  // namespace pmsim::goldsrc
