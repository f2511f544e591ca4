#pragma once

#include "core/text.hpp"
#include "engines/source/games/tf2/jump.hpp"
#include "engines/source/games/tf2/walk.hpp"
#include "engines/source/games/tf2/water.hpp"
#include "engines/source/info.hpp"

// Team Fortress 2, for a player with no weapons, items or conditions.
namespace pmsim::source::tf2 {

inline constexpr double soldier = 1;
static_assert(classes[static_cast<std::size_t>(soldier)].name == "soldier");

inline const Class& class_in(const Values& player_keys) {
    return classes.at(static_cast<std::size_t>(player_keys.number("class").value_or(soldier)));
}

inline const CvarTable& cvars() {
    using enum Setting::Kind;
    static const CvarTable table = sdk_cvars_with({
        .unread = {&Cvars::maxspeed, &Cvars::falldamage},
        .added =
            {{backward_share,
              {"tf_clamp_back_speed", number, "The share of the speed limit that holds backward", 0.9, Range::from(0)}},
             {limits_ducking,
              {"tf_clamp_airducks", whole, "0 lifts the limits on ducking again, in the air and on the ground", 1}}},
    });
    return table;
}

inline void start(Player& player, const PlayerStart& given) {
    const Class& chosen = class_in(given.own);
    if (player.maxspeed == 0) player.maxspeed = chosen.speed;
    player.own.start_as(State{chosen.full_health, chosen.is_nimble});
}

constexpr Game game_for(const Class& chosen) {
    return {
        .tall = {{{-24, -24, 0}, {24, 24, 82}}, chosen.eye_height},
        .low = {{{-24, -24, 0}, {24, 24, 62}}, 45},
        .air_duck_rise = 20,
        .seconds_to_duck = 0.2,
        .jump_speed = 289,
        .fastest_rise_on_ground = 250,
        .water_hop_reach = 30,
        .water_hop_speed = 300,
        .jolting_slide_loss = chosen.is_nimble ? 1160.0F : 580.0F,
        .safe_fall_speed = 650,
        .cvars = cvars,
        .start = start,
        .describe = [](const Player& player,
                       Frame& frame) { frame.own[0] = static_cast<float>(player.own.as<State>().air_ducks); },
        .set_pace = set_pace,
        .duck = duck,
        .climb = nullptr,
        // It goes by the water level as that was last found.
        .move_off_ladder = [](Move& move) { move_by_water_level(move, move_out_of_water); },
        .find_water_level = find_water_level,
        .try_hop = try_hop,
        .swimming_rise = swimming_rise,
        .jump = jump,
        .brake = apply_friction,
        .walk = walk,
        .slide_or_step = step_or_slide,
        .check_ground = check_ground,
        .take_fall_damage = take_fall_damage,
        .land = land,
    };
}

inline EngineInfo info() {
    static const std::vector<std::string_view> class_names = names_of(classes);
    EngineInfo info = info_of(game_for(class_in({})), "tf2", "Team Fortress 2, with no weapons");
    info.player_keys.push_back(own_speed_key("The speed limit, which counts up to 520; 0 is the class's"));
    info.player_keys.push_back({.name = "class",
                                .kind = Setting::Kind::choice,
                                .help = "It sets the speed, the eye height and the full health; a scout jumps twice",
                                .initial = soldier,
                                .choices = class_names});
    info.can.features.remove(Feature::currents);
    info.columns = {own_column<0>(
        "air_ducks", "How often duck has been let go since the player left the ground, or a scout jumped again")};
    info.columns.front().is_flag = true;
    info.full_health = [](const Values& player_keys) { return class_in(player_keys).full_health; };
    info.start = [](const Setup& setup) { return start_game(game_for(class_in(setup.player.own)), setup); };
    return info;
}

}  // namespace pmsim::source::tf2
