#pragma once

#include <optional>
#include <vector>

#include "scenario/map/omissions.hpp"
#include "world/volume.hpp"

namespace pmsim::maps {

struct BuiltBrush {
    Volume volume;
    Contents contents;
    std::size_t line;
};

/// The brushes of a `.map`'s entity that a compiler keeps, scaled.
std::vector<BuiltBrush> build_brushes(const Entity& entity, double scale, Omissions& omissions);

/// The centre of the entity's `ORIGIN` brush, scaled.
std::optional<Vec3d> find_hinge(const Entity& entity, double scale, Omissions& omissions);

}  // namespace pmsim::maps
