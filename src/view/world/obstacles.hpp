#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <vector>

#include "pmsim/sim/scenario.hpp"

#include "view/world/face.hpp"

// The world as the player's origin meets it: each solid and trigger grown by the player's box, in the engine's own way.
// With these a page can say where the player would stand, and needs none of the engine's rules. Lengths are in Quake
// units.
namespace pmsim::view {

/// The points within `bounds` that its tree calls solid.
struct Obstacle {
    Box bounds;
    HullLink root = static_cast<HullLink>(Contents::solid);
    std::uint32_t placement = 0;  ///< The bounds and the tree are measured in this one of `Obstacles::placements`.
    Holder holder;
    bool is_trigger = false;
};

struct Stance {
    Box body;             ///< About the origin.
    float clearance = 0;  ///< How far above `player.feet` the engine puts the box.
    std::vector<Obstacle> obstacles;
};

struct Obstacles {
    std::vector<HullNode> nodes;
    std::vector<Placement> placements{{}};
    std::array<Stance, 2> stances;  ///< Standing, then ducked.
};

/// Those of a map that moves are where `placements` has them, by position in its list. Of the still shapes, only those
/// near `region` are given. Terrain is left out, since its faces are all that there is of it.
Obstacles obstacles_in(const Scenario& scenario, const std::map<std::uint32_t, Placement>& placements,
                       const Box& region);

}  // namespace pmsim::view
