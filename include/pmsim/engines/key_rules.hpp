#pragma once

#include "pmsim/engines/engine.hpp"

namespace pmsim {

/// What the player's state does to the turning of the view.
struct Handling {
    bool weightless = false;
    double mass_factor = 1;
    double lowest_pitch = -89;
    double highest_pitch = 89;
};

/// How timed key events become an engine's commands. The defaults are those of the Quake family.
struct KeyRules {
    bool newest_key_wins = false;  ///< Of two opposite keys, unless the scenario says otherwise.
    bool has_speed_cvars = true;   ///< `cl_forwardspeed` and its like stand in for `EngineInfo::full_move`.
    Button sprint = Button::sprint;
    /// Where this is set, the view turns by `cl_sensitivity` in place of `sensitivity`. It is given an engine that
    /// the same `EngineInfo` started.
    Handling (*handling)(Engine& engine) = nullptr;
    bool sprint_slows = false;  ///< The key makes the player walk, as in Counter-Strike: Source.
};

}  // namespace pmsim
