#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "pmsim/sim/scenario.hpp"

#include "view/world/face.hpp"

namespace pmsim::view {

/// About 5 MB of a page.
inline constexpr std::size_t faces_round_path = 70'000;
inline constexpr std::string_view partial_world_note =
    "The world is too large to draw whole; this is the nearest part.";

/// The faces of a scenario's shapes and of its compiled map. Past `most_faces`, only the part nearest to `path`.
Faces world_faces(const Scenario& scenario, const std::vector<Vec3d>& path, std::size_t most_faces = faces_round_path);

}  // namespace pmsim::view
