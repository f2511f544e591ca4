#include "engines/idtech4/info.hpp"

#include "pmsim/core/error.hpp"

#include "core/text.hpp"
#include "engines/idtech4/columns.hpp"
#include "engines/idtech4/engine.hpp"

namespace pmsim::idtech4 {
namespace {

/// The game's "60 Hz" is 16 ms, which is really 62.5 frames a second.
Timing frame_timing(const FrameRate& rate, const Values& /*own*/) {
    double msec = 16;
    if (rate.frametime) msec = std::round(*rate.frametime * 1000);
    if (rate.fps_max) msec = std::floor(1000 / *rate.fps_max);
    if (rate.tickrate) msec = std::floor(1000 / *rate.tickrate);
    if (msec < 1 || msec > 1000) throw Error("expected a frame of 1 to 1000 whole ms, found " + to_text(msec) + " ms");
    return {msec};
}

Vec3 standing_origin(const Setup& setup, const Vec3d& feet) {
    return narrow(feet + widen(gravity_of(setup).upright() * clearance));
}

}  // namespace

EngineInfo info() {
    using enum Feature;
    return {
        .name = "idtech4",
        .help = "Doom 3's single player, in a world that does not move",
        .cvars = settings_of(cvar_fields()),
        .scenario_keys = scenario_keys(),
        .player_keys = player_keys(),
        .segment_keys = segment_keys(),
        .can = {.features = {fps_max, slick_brushes, view_roll, solid_ladders}},
        .refuses = {"arithmetic", "pushfields", "teleports", "gravity_zones", "friction_zones", "brushes.conveyor",
                    "water.current", "usercmds.msec", "player.*"},
        .buttons = {Button::jump, Button::duck, Button::run},
        .columns = own_columns(),
        .full_move = full_move,
        .keys = {.has_speed_cvars = false, .sprint = Button::run},
        .timing = frame_timing,
        .standing_origin = standing_origin,
        .start = [](const Setup& setup) -> std::unique_ptr<Engine> { return std::make_unique<IdTech4Engine>(setup); },
    };
}

}  // namespace pmsim::idtech4
