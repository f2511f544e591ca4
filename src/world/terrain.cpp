#include "world/terrain.hpp"

#include <utility>

namespace pmsim {

Terrain::Terrain(std::vector<Triangle> triangles) : triangles_(std::move(triangles)) {
    std::vector<Box> patches;
    for (std::size_t position = 0; position < triangles_.size(); ++position) {
        const Box bounds = bounds_of(triangles_[position]);
        if (position % patch_size == 0) patches.push_back(bounds);
        patches.back() = joined(patches.back(), bounds);
    }
    index_ = BoxIndex(patches);
}

}  // namespace pmsim
