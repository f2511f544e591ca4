#pragma once

#include <memory>
#include <optional>

#include "pmsim/sim/scenario.hpp"

namespace pmsim::observer {

/// The client's copy of the world. It asks an engine of its own, so that the run is left alone.
class Scenery {
public:
    explicit Scenery(const Scenario& scenario);

    void arrange(const EntityPoses& entities) { engine_->arrange(entities); }

    /// The point itself, or one an eighth of a unit off where the hull is in no solid. Quantisation may push a position
    /// that far into the floor.
    std::optional<Vec3d> free_point(const Box& hull, const Vec3d& point);

    /// Where the hull ends when it moves toward `to` and slides along what it hits.
    Vec3d slide(const Box& hull, Vec3d from, Vec3d to);

private:
    std::unique_ptr<Engine> engine_;
    double nudge_;
};

}  // namespace pmsim::observer
