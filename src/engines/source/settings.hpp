#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "core/bound_settings.hpp"

namespace pmsim::source {

struct Cvars {
    float gravity;
    float maxspeed;
    float accelerate;
    float airaccelerate;
    float friction;
    float stopspeed;
    float stepsize;
    float maxvelocity;
    float bounce;
    float falldamage;
    float backspeed;
    /// For a game's own cvars. It gives a name to a pointer to each one that it uses.
    float own_1, own_2, own_3, own_4;
};

using Cvar = float Cvars::*;
using CvarTable = BoundSettings<Cvars>;

/// How a game's cvars differ from the SDK's.
struct CvarChanges {
    std::vector<std::pair<Cvar, double>> defaults;
    std::vector<Cvar> unread;
    CvarTable added;
};

const CvarTable& sdk_cvars();
CvarTable sdk_cvars_with(const CvarChanges& changes);

/// Those of every game.
const Settings& player_keys();
/// `player.maxspeed`, for the games that read it.
Setting own_speed_key(std::string_view help);

}  // namespace pmsim::source
