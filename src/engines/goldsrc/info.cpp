#include "engines/goldsrc/info.hpp"

#include "pmsim/core/error.hpp"

#include "core/text.hpp"
#include "engines/goldsrc/engine.hpp"

namespace pmsim::goldsrc {
namespace {

constexpr std::array<std::string_view, 2> rounding_names{"carry", "truncate"};
constexpr std::array<std::string_view, 3> arithmetic_names{"sse", "windows", "linux"};

Timing frame_timing(const FrameRate& rate, const Values& own) {
    double length = 10;
    if (rate.frametime) length = *rate.frametime * 1000;
    if (rate.fps_max) length = 1000 / *rate.fps_max;
    if (rate.tickrate) length = 1000 / *rate.tickrate;
    if (!(length > 0 && length <= 255)) {
        throw Error("expected a frame of at most 255 ms (3.93 a second or more), found " + to_text(length) + " ms");
    }
    return {length, static_cast<Timing::Rounding>(own.number("msec_rounding").value_or(0))};
}

Vec3 standing_origin(const Setup& setup, const Vec3d& feet) {
    const Vec3d half = widen(half_extents(setup.player.ducked ? Hull::ducked : Hull::standing));
    return narrow(feet + Vec3d{0, 0, half.z + 1.0 / 32});
}

template <const Rules& EngineRules, const Tables& (*EngineTables)()>
EngineInfo family_member(std::string_view name, std::string_view help) {
    using enum Button;
    using enum Feature;
    return {
        .name = name,
        .help = help,
        .cvars = settings_of(EngineTables().cvars),
        .scenario_keys =
            {{.name = "msec_rounding",
              .kind = Setting::Kind::choice,
              .help = "What becomes of a frame's fraction of a millisecond: carried on, or lost as before 2013",
              .initial = 0,
              .choices = rounding_names}},
        .player_keys = EngineTables().player_keys,
        .segment_keys = segment_keys(),
        .can = {.features = {fps_max, push_fields, teleports, gravity_zones, friction_zones, belts, currents,
                             timed_commands, stance_hulls, live_maps, jump_statistics, squads},
                .compiled_maps = CompiledMaps::goldsrc,
                .pilot = PilotKind::goldsrc,
                .recorded = {.eye_height = EngineRules.eye_height}},
        .refuses = {"arithmetic"},
        .buttons = {jump, duck, use, attack, forward, back, moveleft, moveright},
        .timing = frame_timing,
        .standing_origin = standing_origin,
        .start = [](const Setup& setup) -> std::unique_ptr<Engine> {
            return std::make_unique<GoldSrcEngine>(EngineRules, EngineTables(), setup);
        },
    };
}

}  // namespace

EngineInfo half_life() {
    EngineInfo info = family_member<half_life_rules, half_life_tables>("goldsrc", "Half-Life, as on Steam from 2013");
    info.can.recorded.folders = {"valve"};
    // Only this game has exact recordings to show how it rounds.
    info.refuses.clear();
    info.scenario_keys.push_back(
        {.name = "arithmetic",
         .kind = Setting::Kind::choice,
         .help = "Whose rounding to use: the published code's, or that of the game on Steam for one system",
         .initial = 0,
         .choices = arithmetic_names});
    return info;
}

EngineInfo half_life_25th() {
    return family_member<anniversary_rules, half_life_tables>("goldsrc-25th",
                                                              "Half-Life's 25th anniversary update of 2023");
}

EngineInfo counter_strike() {
    EngineInfo info = family_member<counter_strike_rules, counter_strike_tables>("cs16", "Counter-Strike 1.6");
    info.can.recorded.folders = {"cstrike", "czero"};
    info.can.recorded.weapons_set_speed = true;
    info.buttons.remove(Button::use);
    info.columns = {own_column<0>("stamina", "Milliseconds left of the penalty for a jump")};
    return info;
}

}  // namespace pmsim::goldsrc
