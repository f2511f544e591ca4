#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "pmsim/engines/setup.hpp"

#include "input/planner/client.hpp"
#include "input/script/command_names.hpp"

namespace pmsim {

/// What a line of console commands does to the movement.
struct ConsoleEffects {
    Values at_once;     ///< Cvars that the movement uses in this frame, and the planner from the next.
    Values next_frame;  ///< Cvars that the server copies after moving, so that both use them from the next frame.
    planner::FixedSpeeds speeds;
    std::optional<float> pitch_up;
    std::optional<float> pitch_down;
    std::optional<float> speed_scaling;
    std::optional<double> carry_ms;  ///< Replaces the carried fraction of a millisecond.
    std::optional<Vec3> origin;
    std::optional<Vec3> velocity;
};

/// Hears of a command that is not followed: its name, what it would do, and what is wrong with it, if anything.
using SkippedCommand = std::function<void(const std::string& name, Bearing bearing, const std::string& fault)>;

ConsoleEffects read_console(std::string_view text, const SkippedCommand& skipped = {});

/// The cvars of both kinds.
Values cvars_set_by(const ConsoleEffects& effects);

/// Those of a `load_command` that take effect: it wins over a scenario's cvars, but not over the command line's.
Values cvars_loaded_over(const Setup& setup, const ConsoleEffects& on_load);

}  // namespace pmsim
