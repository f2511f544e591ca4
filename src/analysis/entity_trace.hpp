#pragma once

#include <functional>
#include <memory>

#include "pmsim/sim/scenario.hpp"

#include "formats/table/result_column.hpp"
#include "world/entity_list.hpp"

namespace pmsim {

/// One row of an entity trace.
struct EntityMove {
    const Frame& row;
    const MapEntity& entity;
    const EntityPose& pose;
};

ResultColumns<EntityMove> entity_move_columns();

/// Picks out of a run's rows the brush entities that have moved, turned, appeared or gone. In row 0 those are the ones
/// that the game does not leave where the map has them.
class EntityWatch {
public:
    /// Throws an `Error` unless the scenario has a live map.
    explicit EntityWatch(const Scenario& scenario);

    /// Call it with every row.
    void add(const Frame& row, const std::function<void(const EntityMove&)>& report);

private:
    std::shared_ptr<const EntityList> entities_;
    EntityPoses before_;
};

}  // namespace pmsim
