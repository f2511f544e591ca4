#pragma once

#include "core/bound_settings.hpp"

namespace pmsim::cryengine {

struct Cvars {
    double input_acceleration;
    double inertia;
    double driven_inertia;

    double stand_speed;
    double crouch_speed;
    double prone_speed;
    double sprint_factor;
    double strafe_factor;
    double backward_factor;
    double walk_factor;
    double max_grab_mass;

    double air_control;
    double air_resistance;
    double gravity_x;
    double gravity_y;
    double gravity_z;
    double jump_height;
    double max_climb_angle;
    double step_height;

    double wading_factor;
    double wading_low;
    double wading_high;

    double swim_speed;
    double swim_vertical_factor;
    double swim_side_factor;
    double swim_back_factor;
    double swim_sprint_factor;
    double swim_up_sprint_factor;

    double thruster_speed;
    double thruster_vertical_factor;
    double thruster_factor;
    double thruster_sprint_factor;
    double thruster_response;
    double float_duration;

    double safe_fall_speed;
    double fatal_fall_speed;
    double fall_damage_bias;
};

const BoundSettings<Cvars, double>& cvar_fields();
const Settings& player_keys();

/// A key of `player`, and of a segment, which changes it from then on.
inline constexpr Setting flymode_key{"flymode", Setting::Kind::whole,
                                     "0 walks, 1 flies, 2 flies through walls (`cryengine`)", 0, Range::from(0, 2)};

}  // namespace pmsim::cryengine
