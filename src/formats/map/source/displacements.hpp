#pragma once

#include <cstdint>
#include <vector>

#include "formats/map/source/file.hpp"
#include "world/terrain.hpp"

namespace pmsim::maps::vbsp {

struct Displacements {
    std::size_t count = 0;
    std::vector<Triangle> triangles;  ///< In the order in which the game tests them.
};

/// Those that a box collides with and that have some of these contents. Throws an `Error` for any that is damaged.
Displacements read_displacements(File& file, std::uint32_t contents);

}  // namespace pmsim::maps::vbsp
