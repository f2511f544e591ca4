#include "analysis/observer/entity_track.hpp"

#include <algorithm>

#include "analysis/observer/clock.hpp"
#include "analysis/observer/pose.hpp"

namespace pmsim::observer {

void EntityTrack::forget_before(Microseconds time) {
    while (points_.size() > 1 && points_[1].time <= time) points_.pop_front();
}

EntityPoses EntityTrack::at(Microseconds time) const {
    const auto later = std::ranges::upper_bound(points_, time, {}, &Point::time);
    if (later == points_.begin()) return later->entities;
    const Point& earlier = *(later - 1);
    EntityPoses drawn = earlier.entities;
    if (later == points_.end()) return drawn;

    const double part = progress(time - earlier.time, later->time - earlier.time);
    for (const auto& [position, to] : later->entities.changes()) {
        EntityPose pose = earlier.entities[position];
        pose.origin = narrow(between(widen(pose.origin), widen(to.origin), part));
        for (std::size_t axis = 0; axis < 3; ++axis)
            pose.angles[axis] += narrow(arc(to.angles[axis] - pose.angles[axis]) * part);
        // A solid that comes or goes between the two may have done so at any moment.
        pose.is_solid = pose.is_solid && to.is_solid;
        drawn.set(position, pose);
    }
    return drawn;
}

}  // namespace pmsim::observer
