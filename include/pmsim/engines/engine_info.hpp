#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "pmsim/core/columns.hpp"
#include "pmsim/core/settings.hpp"
#include "pmsim/engines/capabilities.hpp"
#include "pmsim/engines/engine.hpp"
#include "pmsim/engines/key_rules.hpp"
#include "pmsim/engines/setup.hpp"

namespace pmsim {

/// What the rest of pmsim knows of an engine. No command, reader or writer names one.
struct EngineInfo {
    std::string_view name;
    std::string_view help;

    /// Its own settings. One that only another engine has draws a warning here, unless `refuses` names it.
    Settings cvars;
    Settings scenario_keys;
    Settings player_keys;
    Settings segment_keys;

    Capabilities can;
    /// A key for a feature that it lacks draws a warning, unless it is here and so is bad input. They are written as
    /// "pushfields" or "brushes.conveyor". "player.*" stands for every key of `player` that it lacks.
    std::vector<std::string_view> refuses;

    Buttons buttons;              ///< Those that have an effect.
    Columns columns;              ///< Its own, which follow the common ones.
    float full_move = 400;        ///< The move that a held key sends.
    double units_per_length = 1;  ///< Quake units in one of its lengths, as a network encoding counts them.
    double map_scale = 1;         ///< The default length of a `.map`'s unit.
    float map_yaw = 0;            ///< Its yaw that faces along +x, as a map's yaw of 0 does.
    KeyRules keys;

    /// Throws an `Error` for a rate that the engine cannot run at.
    Timing (*timing)(const FrameRate& rate, const Values& scenario_keys) = nullptr;
    /// The origin of a player who rests on a floor at `feet`.
    Vec3 (*standing_origin)(const Setup& setup, const Vec3d& feet) = nullptr;
    /// The default of `player.health`.
    float (*full_health)(const Values& player_keys) = [](const Values&) { return 100.0F; };
    /// Throws an `Error` for settings that make no sense together.
    std::unique_ptr<Engine> (*start)(const Setup& setup) = nullptr;

    [[nodiscard]] bool has(Feature feature) const { return can.features.has(feature); }
};

/// Every engine, the default first.
std::span<const EngineInfo> engines();

}  // namespace pmsim
