#pragma once

#include <cstdint>

#include "pmsim/sim/scenario.hpp"

// A scenario's own input, made ready for a search to go on from or cut short.
namespace pmsim::search {

/// The scenario with its input as a script that holds its cvars, and to which plain strafing can be added. Throws an
/// `Error` unless the engine takes scripts.
Scenario with_open_script(Scenario scenario);

/// The scenario without its `stop`, unless that ends its own input.
Scenario without_later_stop(Scenario scenario);

/// The scenario ending on that frame. A script is cut, and segments get a `stop` if they would go on.
Scenario ended_at(Scenario scenario, std::uint64_t frame);

}  // namespace pmsim::search
