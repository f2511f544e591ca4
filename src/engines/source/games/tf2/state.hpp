#pragma once

#include <array>
#include <string_view>

#include "engines/source/move/move.hpp"

namespace pmsim::source::tf2 {

struct Class {
    std::string_view name;
    float speed;
    float eye_height;
    float full_health;
    bool is_nimble = false;  ///< It has a second jump in the air, and is seldom jolted.
};

inline constexpr auto classes = std::to_array<Class>({
    {"scout", 400, 65, 125, true},
    {"soldier", 240, 68, 200},
    {"pyro", 300, 68, 175},
    {"demoman", 280, 68, 175},
    {"heavy", 230, 75, 300},
    {"engineer", 300, 68, 125},
    {"medic", 320, 75, 150},
    {"sniper", 300, 75, 125},
    {"spy", 320, 75, 125},
});

struct State {
    float full_health;
    bool is_nimble;
    bool has_used_air_jump = false;
    int air_ducks = 0;
    float duck_lock = 0;  ///< The time before which a player on the ground cannot duck again.
};

inline State& state_of(Move& move) { return move.player.own.as<State>(); }

inline constexpr Cvar backward_share = &Cvars::own_1;
inline constexpr Cvar limits_ducking = &Cvars::own_2;

}  // namespace pmsim::source::tf2
