#pragma once

#include <span>
#include <vector>

#include "formats/map/entity.hpp"
#include "scenario/map/map.hpp"

namespace pmsim::maps::vbsp {

/// What the game would do with a Source map and pmsim does not. The solid props come first, as some ramps are props.
std::vector<MapTally> find_unsimulated(std::span<const Entity> entities, std::size_t solid_props);

}  // namespace pmsim::maps::vbsp
