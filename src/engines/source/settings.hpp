#pragma once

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
};

const BoundSettings<Cvars>& cvar_fields();
const Settings& player_keys();

}  // namespace pmsim::source
