#pragma once

#include "engines/goldsrc/collision/still_world.hpp"
#include "engines/goldsrc/plain/numbers.hpp"

namespace pmsim::goldsrc {

struct FoundRoom {
    Room<float> room{.space = nowhere, .footing = nowhere};
    Slot<Solid> floor;
};

/// Round an origin. Its space is `nowhere` unless that is in the open. `probe` is where the footing is wanted.
FoundRoom find_room(StillWorld& still, Hull hull, const Vec3& origin, const Vec3& probe);

}  // namespace pmsim::goldsrc
