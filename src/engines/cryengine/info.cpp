#include "engines/cryengine/info.hpp"

#include "pmsim/core/error.hpp"

#include "core/text.hpp"
#include "engines/cryengine/columns.hpp"
#include "engines/cryengine/engine.hpp"

namespace pmsim::cryengine {
namespace {

Timing frame_timing(const FrameRate& rate, const Values& /*own*/) {
    double length = 1000 / rate.fps_max.value_or(rate.tickrate.value_or(60));
    if (rate.frametime) length = *rate.frametime * 1000;
    if (length > 60'000) throw Error("expected a frame of at most 60 seconds, found " + to_text(length / 1000));
    return {length};
}

}  // namespace

EngineInfo info() {
    using enum Button;
    using enum Feature;
    return {
        .name = "cryengine",
        .help = "A model of the player of Crysis and CryENGINE 3, in metres",
        .cvars = settings_of(cvar_fields()),
        .player_keys = player_keys(),
        .segment_keys = {flymode_key},
        .can = {.features = {fps_max, teleports, gravity_zones, gravity_vectors, friction_zones}},
        .refuses = {"arithmetic", "pushfields", "brushes.conveyor", "water.current"},
        .buttons = {jump, duck, use, sprint, prone, leanleft, leanright},
        .columns = own_columns(),
        .full_move = 1,
        .units_per_length = 32,
        .map_scale = 0.0254,
        .map_yaw = -90,
        .keys = {.newest_key_wins = true,
                 .has_speed_cvars = false,
                 .handling = [](Engine& engine) { return static_cast<const CryEngine&>(engine).handling(); }},
        .timing = frame_timing,
        .standing_origin = [](const Setup&, const Vec3d& feet) { return narrow(feet + up * clearance); },
        .start = [](const Setup& setup) -> std::unique_ptr<Engine> { return std::make_unique<CryEngine>(setup); },
    };
}

}  // namespace pmsim::cryengine
