#include "pmsim/core/entity_poses.hpp"

#include <algorithm>

namespace pmsim {

void EntityPoses::reset(const std::shared_ptr<const std::vector<EntityPose>>& start) {
    // Threads share its count of owners, so it is left alone where it is right already.
    if (start_ != start) start_ = start;
    changes_.clear();
}

void EntityPoses::set(std::uint32_t position, const EntityPose& pose) {
    const auto place = std::ranges::lower_bound(changes_, position, {}, &Change::position);
    if (place != changes_.end() && place->position == position) {
        place->pose = pose;
    } else if (pose != (*start_)[position]) {
        changes_.insert(place, {position, pose});
    }
}

const EntityPose& EntityPoses::operator[](std::uint32_t position) const {
    const auto place = std::ranges::lower_bound(changes_, position, {}, &Change::position);
    return place != changes_.end() && place->position == position ? place->pose : (*start_)[position];
}

}  // namespace pmsim
