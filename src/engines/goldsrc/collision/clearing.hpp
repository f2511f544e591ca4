#pragma once

#include <algorithm>

#include "math/lanes.hpp"

// A clearing is a box that is known to touch no obstacle.
namespace pmsim::goldsrc {

/// `std::nextafter` is a call into the C library.
inline float just_below(float number) {
    if (number == 0) return -FLT_TRUE_MIN;
    return std::bit_cast<float>(std::bit_cast<std::int32_t>(number) + (number > 0 ? -1 : 1));
}

/// Cuts a clearing back from an obstacle that it touches, on the side that leaves `core` most room. False, with nothing
/// changed, if the core touches the obstacle too.
inline bool cut_back(LaneBox& clearing, const LaneBox& core, const LaneBox& obstacle) {
    const Lanes ahead = obstacle.mins - core.maxs;
    const Lanes gaps = highest(ahead, core.mins - obstacle.maxs);
    const int axis = gaps[0] >= std::max(gaps[1], gaps[2]) ? 0 : (gaps[1] >= gaps[2] ? 1 : 2);
    if (!(gaps[axis] > 0)) return false;
    if (ahead[axis] > 0) {
        clearing.maxs[axis] = just_below(obstacle.mins[axis]);
    } else {
        clearing.mins[axis] = -just_below(-obstacle.maxs[axis]);
    }
    return true;
}

}  // namespace pmsim::goldsrc
