#pragma once

#include "core/bound_settings.hpp"

namespace pmsim::idtech4 {

struct Cvars {
    float gravity;
    float walkspeed;
    float runspeed;
    float crouchspeed;
    float noclipspeed;
    float jumpheight;
    float stepsize;
    float bboxwidth;
    float normalheight;
    float crouchheight;
    float deadheight;
    float minviewpitch;
    float maxviewpitch;
    float stamina;
    float staminathreshold;
    float staminarate;
    float accelmode;
};

const BoundSettings<Cvars>& cvar_fields();
Settings scenario_keys();
Settings player_keys();
Settings segment_keys();

}  // namespace pmsim::idtech4
