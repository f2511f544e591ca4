#pragma once

#include "core/bound_settings.hpp"

namespace pmsim::goldsrc {

struct Cvars {
    float gravity;
    float maxspeed;
    float accelerate;
    float airaccelerate;
    float friction;
    float stopspeed;
    float edgefriction;
    float stepsize;
    float maxvelocity;
    float bounce;
    float rollangle;
    float rollspeed;
    float wateraccelerate;
    float waterfriction;
    float bhopcap;
    float autojump;
    float stamina_restore_rate;
};

struct Tables {
    BoundSettings<Cvars> cvars;
    Settings player_keys;
};

/// What the game does to a player from outside the movement.
Settings segment_keys();

const Tables& half_life_tables();
const Tables& counter_strike_tables();

}  // namespace pmsim::goldsrc
