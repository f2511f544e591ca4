#pragma once

#include "engines/source/info.hpp"
#include "engines/source/move/move.hpp"
#include "math/functions.hpp"

// Counter-Strike: Source. Its code is not published, so this is a model: docs/source-games.md has each rule's origin.
namespace pmsim::source::css {

struct State {
    float stamina;  ///< The milliseconds until a jump has worn off.
};

inline float& stamina_of(Player& player) { return player.own.as<State>().stamina; }

inline constexpr float ducked_share = 0.34F;
inline constexpr Cvar lifts_hop_cap = &Cvars::own_1;
inline constexpr Cvar repeats_held_jumps = &Cvars::own_2;
inline constexpr Cvar spares_stamina = &Cvars::own_3;

inline const CvarTable& cvars() {
    using enum Setting::Kind;
    static const CvarTable table = sdk_cvars_with({
        .defaults = {{&Cvars::accelerate, 5}, {&Cvars::stopspeed, 75}},
        .added = {{lifts_hop_cap, {"sv_enablebunnyhopping", whole, "1 lifts the cap of 286 on a jump's speed", 0}},
                  {repeats_held_jumps, {"sv_autobunnyhopping", whole, "1 makes a held jump repeat", 0}},
                  {spares_stamina, {"easybhop", whole, "1 makes a jump cost no stamina, as timer plugins do", 0}}},
    });
    return table;
}

inline void start(Player& player, const PlayerStart& given) {
    if (player.maxspeed == 0) player.maxspeed = 250;
    player.own.start_as(State{narrow(given.own.number("stamina").value_or(0))});
}

inline void set_pace(Move& move) {
    const bool is_upright = !is_held(move, Button::duck) && !move.player.ducked && !move.player.changing;
    if (is_held(move, Button::speed) && is_upright) set_own_speed_limit(move, move.own_speed_limit * 0.52F);
}

inline void run_timers(Move& move) {
    run_duck_timer(move);
    run_down(stamina_of(move.player), move);
}

/// The share of a speed that a tired player keeps.
inline float vigour(float stamina) { return (100 - stamina / 1000 * 19) / 100; }

inline void brake(Move& move) {
    source::brake(move);
    const float stamina = stamina_of(move.player);
    if (stamina <= 0) return;
    // The whole share is lost 70 times a second, whatever the tickrate.
    const float kept = narrow(math::pow(widen(vigour(stamina)), widen(move.seconds / (1.0F / 70))));
    move.player.velocity.x *= kept;
    move.player.velocity.y *= kept;
    note(move, "stamina");
}

inline void jump(Move& move) {
    const bool is_asked =
        move.cvars.*repeats_held_jumps != 0 ? is_held(move, Button::jump) : is_pressed(move, Button::jump);
    if (!is_asked || !move.player.ground) return;
    if (move.cvars.*lifts_hop_cap == 0) cap_hop(move, 286);
    take_off(move);
    float& stamina = stamina_of(move.player);
    if (stamina > 0) {
        move.player.velocity.z *= vigour(stamina);
        note(move, "stamina");
    }
    stamina = move.cvars.*spares_stamina != 0 ? 0 : 1315.7894F;
    apply_second_half_of_gravity(move);
}

/// The SDK multiplies by 0.001 here, which rounds otherwise.
inline float seconds_into_change(const Player& player) { return std::max(0.0F, full_timer - player.duck_timer) / 1000; }

inline void get_down(Move& move) {
    Player& player = move.player;
    const bool is_fresh = !was_held(move, Button::duck);
    if (is_fresh && !player.ducked) {
        player.duck_timer = full_timer;
        player.changing = true;
    } else if (is_fresh && player.changing) {
        // A player who was rising turns back from the same height.
        player.duck_timer = 600 + (full_timer - player.duck_timer) * 2;
    }
    if (!player.changing) return;
    if (const float elapsed = seconds_into_change(player); elapsed <= 0.4F && player.ground) {
        blend_eyes(move, elapsed / 0.4F);
    } else {
        finish_ducking(move, !player.ground && !player.ducked);
    }
}

inline void get_up(Move& move) {
    Player& player = move.player;
    if (was_held(move, Button::duck)) {
        player.duck_timer = player.ducked ? full_timer : 800 + (full_timer - player.duck_timer) * 0.5F;
        player.changing = true;
    }
    const std::optional<Vec3> spot = standing_spot(move);
    if (!spot) {
        player.duck_timer = full_timer;
    } else if (const float elapsed = seconds_into_change(player); elapsed <= 0.2F && player.ground) {
        player.changing = true;
        blend_eyes(move, 1 - elapsed / 0.2F);
    } else {
        finish_standing(move, *spot);
    }
}

inline void duck(Move& move) {
    if (!is_held(move, Button::duck) && !move.player.changing && !move.player.ducked) return;
    scale_moves(move, ducked_share);
    if (is_held(move, Button::duck)) {
        get_down(move);
    } else {
        get_up(move);
    }
}

/// A player who faces the ladder keeps only a fifth of the sideways speed.
inline Climb climb(const Move& move, const Vec3& normal) {
    Climb wish = climb_at(move, normal, is_held(move, Button::duck) ? climb_speed * ducked_share : climb_speed);
    const float sideways = dot(wish.side, wish.along);
    if (dot(unit(wish.side * sideways + normal * wish.away), normal) < -0.707F)
        wish.along = wish.up * dot(wish.up, wish.along) + wish.side * 0.2F * sideways;
    return wish;
}

inline constexpr Game game{
    .tall = {{{-16, -16, 0}, {16, 16, 62}}, 64},
    .low = {{{-16, -16, 0}, {16, 16, 45}}, 47},
    .air_duck_rise = 8.5,
    .jump_speed = 301.99337741F,
    .ladder_grip = 10,
    .cvars = cvars,
    .start = start,
    .describe = [](const Player& player, Frame& frame) { frame.own[0] = player.own.as<State>().stamina; },
    .set_pace = set_pace,
    .run_timers = run_timers,
    .duck = duck,
    .climb = climb,
    .jump = jump,
    .brake = brake,
};

inline EngineInfo info() {
    EngineInfo info = info_of(game, "css", "Counter-Strike: Source, as a model that was checked against replays");
    info.player_keys.push_back(
        own_speed_key("The weapon's speed: 250 for the knife, 260 for the Scout; 0 acts as 250"));
    info.player_keys.push_back({"stamina", Setting::Kind::number,
                                "Milliseconds until the last jump has worn off; a jump sets it to 1315.7894", 0,
                                Range::from(0, 5000)});
    info.buttons.add(Button::speed);
    info.columns = {own_column<0>("stamina", "Milliseconds until the last jump has worn off")};
    info.full_move = 400;
    info.start = [](const Setup& setup) { return start_game(game, setup); };
    info.keys.sprint = Button::speed;
    info.keys.sprint_slows = true;
    return info;
}

}  // namespace pmsim::source::css
