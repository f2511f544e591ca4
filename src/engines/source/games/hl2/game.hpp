#pragma once

#include "engines/source/games/hl2/gait.hpp"
#include "engines/source/games/hl2/jump.hpp"
#include "engines/source/info.hpp"

// Half-Life 2 in single player, with the rules that it has had since 2007.
namespace pmsim::source::hl2 {

inline const CvarTable& cvars() {
    using enum Setting::Kind;
    static const CvarTable table = sdk_cvars_with({
        .defaults = {{&Cvars::gravity, 600}},
        .unread = {&Cvars::falldamage},
        .added = {{walking_speed,
                   {"hl2_walkspeed", number, "The speed limit while `walk` is held", 150, Range::from(0)}},
                  {running_speed, {"hl2_normspeed", number, "The usual speed limit", 190, Range::from(0)}},
                  {sprinting_speed, {"hl2_sprintspeed", number, "The speed limit of a sprint", 320, Range::from(0)}},
                  {endless_power, {"sv_infinite_aux_power", whole, "1 makes a sprint cost no power", 0}}},
    });
    return table;
}

inline void start(Player& player, const PlayerStart& given) {
    player.own.start_as(State{narrow(given.own.number("suit_power").value_or(full_power))});
}

inline void run_timers(Move& move) {
    run_duck_timer(move);
    run_down(state_of(move).jump_timer, move);
    run_down(state_of(move).rise_timer, move);
    run_suit(move);
}

inline constexpr Game game{
    .jump_speed = 160,
    .jolting_fall_speed = 303,
    .jolting_slide_loss = 526.5,
    .safe_fall_speed = 526.5,
    .fatal_excess = 396,
    .stuck_check_seconds = 0.2F,
    .cvars = cvars,
    .start = start,
    .describe = [](const Player& player, Frame& frame) { frame.own[0] = player.own.as<State>().suit_power; },
    .set_pace = choose_gait,
    .run_timers = run_timers,
    .duck = duck,
    .climb = nullptr,
    .jump = jump,
    .take_fall_damage = take_fall_damage_by_speed,
};

inline EngineInfo info() {
    EngineInfo info = info_of(game, "hl2", "Half-Life 2, in single player");
    info.player_keys.push_back({"suit_power", Setting::Kind::number, "The suit's power, which a sprint uses",
                                full_power, Range::from(0, full_power)});
    info.buttons.add({Button::speed, Button::walk});
    info.columns = {own_column<0>("suit_power", "The suit's power, from 0 to 100")};
    info.keys.sprint = Button::speed;
    info.start = [](const Setup& setup) { return start_game(game, setup); };
    return info;
}

}  // namespace pmsim::source::hl2
