#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "pmsim/core/settings.hpp"

#include "input/planner/client.hpp"

namespace pmsim {

/// What a line of console commands does to the movement.
struct ConsoleEffects {
    Values at_once;     ///< Cvars that the movement uses in this frame, and the planner from the next.
    Values next_frame;  ///< Cvars that the server copies after moving, so that both use them from the next frame.
    planner::FixedSpeeds speeds;
    std::optional<float> pitch_up;
    std::optional<float> pitch_down;
    std::optional<float> speed_scaling;
    bool clears_carry = false;
};

/// Hears of a command that acts in the game but is skipped here: its name, and the rest of a sentence about it.
using SkippedCommand = std::function<void(const std::string& name, const std::string& reason)>;

ConsoleEffects read_console(std::string_view text, const SkippedCommand& skipped);

}  // namespace pmsim
