#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "world/entity_list.hpp"
#include "world/layer.hpp"

namespace pmsim {

/// The order of each list is part of the behaviour: it breaks ties, and triggers fire in it.
struct WorldParts {
    std::vector<Solid> solids;
    std::vector<Liquid> liquids;
    std::vector<Ladder> ladders;
    std::vector<Trigger> triggers;
    std::shared_ptr<const EntityList> entities;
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
};

}  // namespace pmsim
