#pragma once

#include "scenario/readers/readers.hpp"

namespace pmsim {

/// Gives the player the origin, and perhaps the yaw, that `feet`, `start` or the map asks for. Throws an `Error` if the
/// map has no such place.
void place_player(const SetupPart& setup, const Map* map, Scenario& scenario);

}  // namespace pmsim
