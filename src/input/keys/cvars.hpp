#pragma once

#include "pmsim/engines/engine_info.hpp"

namespace pmsim::keys {

struct Cvars {
    double crouch_toggle;
    double yaw_coefficient;
    double yaw_curve;
    double pitch_coefficient;
    double pitch_curve;

    double sensitivity;
    double yaw_factor;
    double pitch_factor;

    double handled_sensitivity;
    double weightless_sensitivity;

    double forward_speed;
    double back_speed;
    double side_speed;
};

Cvars read_cvars(const EngineInfo& engine, const Values& values);

}  // namespace pmsim::keys
