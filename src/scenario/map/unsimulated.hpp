#pragma once

#include <span>
#include <vector>

#include "formats/map/entity.hpp"
#include "scenario/map/map.hpp"

namespace pmsim::maps {

/// What the game would do with these entities that could change a run, and even a live map does not.
std::vector<MapTally> find_unsimulated(std::span<const Entity> entities);
/// What a live map does with them and a frozen one does not. `burns` is whether the world has slime or lava.
std::vector<MapTally> find_stilled(std::span<const Entity> entities, bool burns);

constexpr bool is_burning(Contents contents) { return contents == Contents::slime || contents == Contents::lava; }

}  // namespace pmsim::maps
