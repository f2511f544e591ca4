#include "engines/idtech4/settings.hpp"

namespace pmsim::idtech4 {
namespace {

using Kind = Setting::Kind;

const Settings& knockback_keys() {
    static const Settings keys{
        {"velocity", Kind::vector, "Added to the player's"},
        {.name = "msec",
         .kind = Kind::whole,
         .help = "How long the ground has no grip; the game uses 50 to 200",
         .range = Range::from(1)},
    };
    return keys;
}

}  // namespace

const BoundSettings<Cvars>& cvar_fields() {
    constexpr Range amount = Range::from(0);
    constexpr Range extent = Range::above(0);
    static const BoundSettings<Cvars> fields{
        {&Cvars::gravity, {"g_gravity", Kind::number, "Downward acceleration; not 0", 1066}},
        {&Cvars::walkspeed, {"pm_walkspeed", Kind::number, "Walking speed", 140, amount}},
        {&Cvars::runspeed, {"pm_runspeed", Kind::number, "Running speed, with enough stamina", 220, amount}},
        {&Cvars::crouchspeed, {"pm_crouchspeed", Kind::number, "Speed when crouched", 80, amount}},
        {&Cvars::noclipspeed, {"pm_noclipspeed", Kind::number, "Speed in noclip", 200, amount}},
        {&Cvars::jumpheight, {"pm_jumpheight", Kind::number, "The height of a jump, under any gravity", 48, amount}},
        {&Cvars::stepsize, {"pm_stepsize", Kind::number, "The highest step that can be walked up or down", 16, amount}},
        {&Cvars::bboxwidth, {"pm_bboxwidth", Kind::number, "The box's width and depth", 32, extent}},
        {&Cvars::normalheight, {"pm_normalheight", Kind::number, "The box's height when standing", 74, extent}},
        {&Cvars::crouchheight, {"pm_crouchheight", Kind::number, "The box's height when crouched", 38, extent}},
        {&Cvars::deadheight, {"pm_deadheight", Kind::number, "The box's height when dead", 20, extent}},
        {&Cvars::minviewpitch, {"pm_minviewpitch", Kind::number, "The limit on looking up", -89}},
        {&Cvars::maxviewpitch, {"pm_maxviewpitch", Kind::number, "The limit on looking down", 89}},
        {&Cvars::stamina, {"pm_stamina", Kind::number, "Seconds of running; 0 never tires", 24, amount}},
        {&Cvars::staminathreshold,
         {"pm_staminathreshold", Kind::number, "Below this much stamina, running fades toward walking", 45}},
        {&Cvars::staminarate, {"pm_staminarate", Kind::number, "Stamina regained a second", 0.75}},
        {&Cvars::accelmode,
         {"pm_accelmode", Kind::whole,
          "pmsim's own name: 0 is the acceleration rule that the game ships, 1 the one that it leaves switched off", 0,
          Range::from(0, 1)}},
    };
    return fields;
}

Settings scenario_keys() {
    return {{"gravity_vector", Kind::vector, "Gravity in any direction, in place of `g_gravity`"}};
}

Settings player_keys() {
    return {
        {.name = "stamina", .help = "Seconds of running left; default `pm_stamina`", .range = Range::from(0)},
        {"noclip", Kind::flag, "Flies, and passes through the world", 0},
    };
}

Settings segment_keys() {
    return {
        {.name = "influence",
         .kind = Kind::whole,
         .help =
             "A scripted scene's hold, kept until changed: 1 to 3 cancel the moves, 2 also freezes, 3 slows turning",
         .range = Range::from(0, 3)},
        {"set_view_angles", Kind::vector, "Forces the view's pitch, yaw and roll, as a teleporter does"},
        {"delta_view_angles", Kind::vector, "Replaces what is added to the command's angles to give the view"},
        {.name = "delta_yaw_step",
         .help = "Added to the delta's yaw before each of its frames, as on a turning platform",
         .initial = 0,
         .every_frame = true},
        {.name = "knockback", .kind = Kind::object, .help = "A shove, as damage gives", .members = knockback_keys},
    };
}

}  // namespace pmsim::idtech4
