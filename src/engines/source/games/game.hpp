#pragma once

#include "pmsim/core/frame.hpp"
#include "pmsim/engines/setup.hpp"

#include "engines/source/move/stages.hpp"
#include "engines/source/settings.hpp"

namespace pmsim::source {

struct Stance {
    Box box;  ///< Measured from the feet.
    float eye_height;
};

/// A Source game: its numbers and its stages. The defaults are the SDK's, so a game names only what it changes.
struct Game {
    Stance tall{{{-16, -16, 0}, {16, 16, 72}}, 64};
    Stance low{{{-16, -16, 0}, {16, 16, 36}}, 28};
    float air_duck_rise = 36;  ///< Of the feet.
    double seconds_to_duck = 0.4;
    float jump_speed = 268.3281572999747F;  ///< It reaches 45 units under the default gravity.
    float fastest_rise_on_ground = 140;
    float ladder_grip = 2;  ///< How far a player who is on a ladder feels for it.
    float water_hop_reach = 24;
    float water_hop_speed = 256;
    float jolting_fall_speed = 350;
    float jolting_slide_loss = 580;
    float safe_fall_speed = 580;
    float fatal_excess = 444;       ///< The speed beyond the safe one that takes 100 health.
    float stuck_check_seconds = 1;  ///< Between checks of a player who is not known to be stuck.

    const CvarTable& (*cvars)() = sdk_cvars;
    /// If not null, it sets up `Player::own`, and whatever else the game starts differently.
    void (*start)(Player& player, const PlayerStart& given) = nullptr;
    /// If not null, it fills the game's own columns.
    void (*describe)(const Player& player, Frame& frame) = nullptr;

    // The stages, in the order of a tick.
    /// If not null, it may change the speed limits and the moves before they are limited.
    void (*set_pace)(Move& move) = nullptr;
    void (*run_timers)(Move& move) = run_duck_timer;
    void (*duck)(Move& move) = source::duck;
    /// Null where ladders are only solid.
    Climb (*climb)(const Move& move, const Vec3& normal) = climb_by_buttons;
    void (*move_off_ladder)(Move& move) = source::move_off_ladder;
    void (*find_water_level)(Move& move) = source::find_water_level;
    void (*try_hop)(Move& move) = source::try_hop;
    float (*swimming_rise)(const Move& move) = source::swimming_rise;
    void (*jump)(Move& move) = source::jump;
    /// All that slows a walker before the acceleration.
    void (*brake)(Move& move) = source::brake;
    void (*walk)(Move& move) = move_on_ground;
    void (*slide_or_step)(Move& move) = source::slide_or_step;
    void (*check_ground)(Move& move) = categorize_position;
    void (*take_fall_damage)(Move& move) = source::take_fall_damage;
    void (*land)(Move& move) = source::land;
};

}  // namespace pmsim::source
