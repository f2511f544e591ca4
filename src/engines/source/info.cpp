#include "engines/source/info.hpp"

#include "pmsim/core/error.hpp"

#include "core/text.hpp"
#include "engines/source/engine.hpp"

namespace pmsim::source {
namespace {

/// The tick is a 32-bit float. Its milliseconds are exact in 64 bits, so the engine gets the same float back.
Timing tick_timing(const FrameRate& rate, const Values& /*own*/) {
    float seconds = 0.015F;
    if (rate.frametime) seconds = narrow(*rate.frametime);
    if (rate.tickrate) seconds = 1 / narrow(*rate.tickrate);
    if (seconds < 0.001F || seconds > 0.1F) {
        throw Error("expected a tick from 0.001 to 0.1 seconds (a tickrate from 10 to 1000), found " +
                    to_text(seconds) + " seconds");
    }
    return {widen(seconds) * 1000};
}

}  // namespace

EngineInfo info_of(const Game& game, std::string_view name, std::string_view help) {
    using enum Button;
    using enum Feature;
    return {
        .name = name,
        .help = help,
        .cvars = settings_of(game.cvars()),
        .player_keys = player_keys(),
        .can = {.features = {push_fields, teleports, gravity_zones, belts, currents, jump_statistics, solid_ladders},
                .compiled_maps = CompiledMaps::source,
                .pilot = PilotKind::source},
        .refuses = {"arithmetic", "usercmds.msec", "usercmds.length_ms"},
        .buttons = {jump, duck, forward, back, moveleft, moveright},
        .full_move = 450,
        .timing = tick_timing,
        .standing_origin = [](const Setup&, const Vec3d& feet) { return narrow(feet + Vec3d{0, 0, clearance}); },
    };
}

std::unique_ptr<Engine> start_game(const Game& game, const Setup& setup) {
    return std::make_unique<SourceEngine>(game, setup);
}

}  // namespace pmsim::source
