#pragma once

#include <deque>

#include "analysis/observer/observer.hpp"

namespace pmsim::observer {

/// What a client's latest snapshots say of a live map's entities. It draws them between two snapshots just as it draws
/// the player, so that a rider stays on a lift.
class EntityTrack {
public:
    /// Time must not go back.
    void add(Microseconds time, const EntityPoses& entities) { points_.push_back({time, entities}); }
    /// Drops what only a time before this one would need.
    void forget_before(Microseconds time);
    /// There must be a snapshot. They hold still before the first and after the last.
    [[nodiscard]] EntityPoses at(Microseconds time) const;

private:
    struct Point {
        Microseconds time;
        EntityPoses entities;
    };

    std::deque<Point> points_;
};

}  // namespace pmsim::observer
