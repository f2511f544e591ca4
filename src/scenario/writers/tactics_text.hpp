#pragma once

#include <string>

#include "input/tactics.hpp"

namespace pmsim::usercmds {

/// `strafe`, `auto` and what goes with them, each after ", ".
std::string tactics_members(const Tactics& tactics);

}  // namespace pmsim::usercmds
