#pragma once

#include "engines/source/move/move.hpp"

namespace pmsim::source::hl2 {

struct State {
    float suit_power;
    float suit_off_time = 0;  ///< When it last stopped powering a sprint, in seconds.
    bool suit_is_on = false;
    bool is_sprinting = false;

    bool is_tucked = false;
    float jump_timer = 0;  ///< While it runs, the player is kept ducked.
    float rise_timer = 0;  ///< While it runs, the eyes come back up after a tuck.
};

inline State& state_of(Move& move) { return move.player.own.as<State>(); }

inline constexpr Cvar walking_speed = &Cvars::own_1;
inline constexpr Cvar running_speed = &Cvars::own_2;
inline constexpr Cvar sprinting_speed = &Cvars::own_3;
inline constexpr Cvar endless_power = &Cvars::own_4;

}  // namespace pmsim::source::hl2
