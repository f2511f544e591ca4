#pragma once

#include <set>

#include "world/volume.hpp"

namespace pmsim {

/// The `once` fields that a run has used up.
class SpentTriggers {
public:
    /// False when the trigger, or another of its brushes, was spent already.
    bool spend(const Trigger& trigger) {
        const Trigger* first = &trigger;
        while (first->continues) --first;
        return spent_.insert(first).second;
    }

private:
    std::set<const Trigger*> spent_;
};

/// The last brush of the trigger that `trigger` belongs to.
inline const Trigger* last_brush(const Trigger& trigger, const std::vector<Trigger>& all) {
    const Trigger* last = &trigger;
    while (last != &all.back() && last[1].continues) ++last;
    return last;
}

}  // namespace pmsim
