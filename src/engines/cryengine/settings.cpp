#include "engines/cryengine/settings.hpp"

namespace pmsim::cryengine {
namespace {

BoundSetting<Cvars, double> cvar(double Cvars::* member, std::string_view name, double initial, std::string_view help,
                                 Range range = Range::from(0)) {
    return {member, {name, Setting::Kind::number, help, initial, range}};
}

}  // namespace

const BoundSettings<Cvars, double>& cvar_fields() {
    constexpr Range any;
    constexpr Range positive = Range::above(0);
    static const BoundSettings<Cvars, double> fields{
        cvar(&Cvars::input_acceleration, "pl_inputAccel", 30, "How fast the filtered move follows; 0 is at once", any),
        cvar(&Cvars::inertia, "inertia", 10, "How fast the player stops on the ground; 0 is at once"),
        cvar(&Cvars::driven_inertia, "inertiaAccel", 11, "How fast the velocity follows the request; 0 is at once"),
        cvar(&Cvars::stand_speed, "standSpeed", 3.5, "Speed when standing; 4.5 in Crysis Wars"),
        cvar(&Cvars::crouch_speed, "crouchSpeed", 2.6, "Speed when crouched; 1.5 in Crysis Wars"),
        cvar(&Cvars::prone_speed, "proneSpeed", 0.75, "Speed when prone"),
        cvar(&Cvars::sprint_factor, "sprintMultiplier", 1.5, "Factor on the speed with `sprint`"),
        cvar(&Cvars::strafe_factor, "strafeMultiplier", 0.75, "Factor on the sideways speed"),
        cvar(&Cvars::backward_factor, "backwardMultiplier", 0.7, "Factor on the speed when going back"),
        cvar(&Cvars::walk_factor, "g_walkMultiplier", 1, "Factor on the walking speed; 0.75 in single player"),
        cvar(&Cvars::max_grab_mass, "maxGrabMass", 70, "An item of 1.75 times this mass stops the player", positive),
        cvar(&Cvars::air_control, "k_air_control", 0.9, "How much of the request accelerates the player in the air"),
        cvar(&Cvars::air_resistance, "air_resistance", 0.5, "The part of the velocity lost in a second in the air"),
        cvar(&Cvars::gravity_x, "p_gravity_x", 0, "Gravity, x", any),
        cvar(&Cvars::gravity_y, "p_gravity_y", 0, "Gravity, y", any),
        cvar(&Cvars::gravity_z, "p_gravity_z", -9.81, "Gravity, z", any),
        cvar(&Cvars::jump_height, "jumpHeight", 1, "The height of a jump with no air resistance"),
        cvar(&Cvars::max_climb_angle, "max_climb_angle", 50, "The steepest walkable slope", Range::from(0, 90)),
        cvar(&Cvars::step_height, "stepHeight", 0.5, "The highest step that can be walked up or down"),
        cvar(&Cvars::wading_factor, "cl_shallowWaterSpeedMulPlayer", 0.6, "Factor on the speed when wading deep"),
        cvar(&Cvars::wading_low, "cl_shallowWaterDepthLo", 0.3, "The depth at which wading starts to slow"),
        cvar(&Cvars::wading_high, "cl_shallowWaterDepthHi", 1, "The depth at which wading is slowest"),
        cvar(&Cvars::swim_speed, "pl_swimBaseSpeed", 4, "Speed when swimming"),
        cvar(&Cvars::swim_vertical_factor, "pl_swimVertSpeedMul", 0.5, "Factor on swimming by `jump` and `duck`"),
        cvar(&Cvars::swim_side_factor, "pl_swimSideSpeedMul", 0.9, "Factor on swimming sideways"),
        cvar(&Cvars::swim_back_factor, "pl_swimBackSpeedMul", 0.8, "Factor on swimming back"),
        cvar(&Cvars::swim_sprint_factor, "pl_swimNormalSprintSpeedMul", 1.5, "Factor on swimming with `sprint`"),
        cvar(&Cvars::swim_up_sprint_factor, "pl_swimUpSprintSpeedMul", 2, "A further factor when looking straight up"),
        cvar(&Cvars::thruster_speed, "pl_zeroGBaseSpeed", 3, "Speed in zero gravity"),
        cvar(&Cvars::thruster_vertical_factor, "pl_zeroGUpDown", 1, "Factor on `jump` and `duck` in zero gravity"),
        cvar(&Cvars::thruster_factor, "pl_zeroGSpeedMultNormal", 1.2, "Factor on the speed in zero gravity"),
        cvar(&Cvars::thruster_sprint_factor, "pl_zeroGSpeedMultNormalSprint", 1.7, "The same with `sprint`"),
        cvar(&Cvars::thruster_response, "pl_zeroGThrusterResponsiveness", 0.3, "Seconds that thrust takes to act",
             positive),
        cvar(&Cvars::float_duration, "pl_zeroGFloatDuration", 1.25, "Seconds that a drift takes to fade", positive),
        cvar(&Cvars::safe_fall_speed, "pl_fallDamage_SpeedSafe", 8, "The fastest landing that does no harm"),
        cvar(&Cvars::fatal_fall_speed, "pl_fallDamage_SpeedFatal", 13.7, "The landing speed that takes 100 health"),
        cvar(&Cvars::fall_damage_bias, "pl_fallDamage_SpeedBias", 1.5, "The exponent of the damage between them"),
    };
    return fields;
}

const Settings& player_keys() {
    static const Settings keys{
        {"gravity", Setting::Kind::number, "Factor on gravity", 1},
        {"item_mass", Setting::Kind::number, "Kilograms carried, which slow walking and turning", 0, Range::from(0)},
        flymode_key,
    };
    return keys;
}

}  // namespace pmsim::cryengine
