#pragma once

#include <string>

#include "pmsim/core/command.hpp"
#include "pmsim/engines/engine_info.hpp"

// A command as the members of a segment, each after ", ".
namespace pmsim::usercmds {

/// The moves, the buttons and the whole view, so that a segment leans on none before it.
std::string held_members(const Command& command, const EngineInfo& engine);

std::string effect_members(const Effects& effects, const EngineInfo& engine);

}  // namespace pmsim::usercmds
