#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "pmsim/core/command.hpp"
#include "pmsim/core/settings.hpp"

namespace pmsim {

class Engine;
struct World;

/// The frame rate as a scenario gives it. At most one is set, except that `fps_max` may stand beside another in an
/// engine that ignores it.
struct FrameRate {
    std::optional<double> frametime;
    std::optional<double> fps_max;
    std::optional<double> tickrate;
};

struct Timing {
    /// How a frame's length becomes `Command::msec`.
    enum class Rounding : std::uint8_t { carry, truncate };

    double length_ms = 10;
    Rounding rounding = Rounding::truncate;
};

struct PlayerStart {
    Vec3 origin;
    Vec3 velocity;
    View view;
    bool ducked = false;
    float health = 100;
    Values own;        ///< For `EngineInfo::player_keys`.
    std::string name;  ///< As the filters of a Source map see it.
};

/// All that an engine starts from.
struct Setup {
    std::shared_ptr<const World> world;
    Timing timing;
    Values own;  ///< For `EngineInfo::scenario_keys`.
    Values cvars;
    PlayerStart player;
    /// Those of `cvars` that `--set` or `--vary` gave. They win over a script's `load_command`.
    std::vector<std::string> overridden_cvars;
    /// One of the same kind at its start on a live map, or null. Copying its entities is quicker than settling them.
    std::shared_ptr<const Engine> settled;
};

}  // namespace pmsim
