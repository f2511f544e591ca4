#pragma once

#include <optional>

#include "input/tactics.hpp"
#include "scenario/node.hpp"

namespace pmsim {

/// `strafe`, `auto` and the segment's other keys that go with them.
const Settings& tactics_keys();

/// None for a segment that needs no planning.
std::optional<Tactics> read_tactics(const Node& segment);

}  // namespace pmsim
