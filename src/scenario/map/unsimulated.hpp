#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "formats/map/entity.hpp"
#include "scenario/map/map.hpp"

namespace pmsim::maps {

/// In the warning that lists them, this stands between the map's name and the list.
inline constexpr std::string_view not_simulated = ": not simulated: ";

/// What the game would do with these entities that could change a run, and even a live map does not.
std::vector<MapTally> find_unsimulated(std::span<const Entity> entities);
/// What a live map does with them and a frozen one does not. `burns` is whether the world has slime or lava.
std::vector<MapTally> find_stilled(std::span<const Entity> entities, bool burns);

constexpr bool is_burning(Contents contents) { return contents == Contents::slime || contents == Contents::lava; }

}  // namespace pmsim::maps
