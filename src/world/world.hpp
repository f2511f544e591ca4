#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "world/entity_list.hpp"
#include "world/layer.hpp"
#include "world/sites.hpp"
#include "world/terrain.hpp"
#include "world/wiring.hpp"

namespace pmsim {

/// The order of each list is part of the behaviour: it breaks ties, and triggers fire in it.
struct WorldParts {
    std::vector<Solid> solids;
    std::vector<Liquid> liquids;
    std::vector<Ladder> ladders;
    std::vector<Trigger> triggers;
    std::shared_ptr<const EntityList> entities;
    std::shared_ptr<const Terrain> terrain;
    std::shared_ptr<const Wiring> wiring;
    std::shared_ptr<const Sites> sites;
};

/// It never changes once built, so any number of runs and threads share one.
struct World {
    explicit World(WorldParts parts = {});

    Layer<Solid> solids;
    Layer<Liquid> liquids;
    Layer<Ladder> ladders;
    Layer<Trigger> triggers;
    std::size_t once_count;  ///< How many triggers act once.
    /// Those of a live map as its file has them, or null. The layers then hold nothing of theirs.
    std::shared_ptr<const EntityList> entities;
    std::shared_ptr<const Sites> sites;  ///< Null without a map.
    // Only a Source map has these, and each may be null.
    std::shared_ptr<const Terrain> terrain;
    std::shared_ptr<const Wiring> wiring;
};

}  // namespace pmsim
