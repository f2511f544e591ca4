#include "input/planner/grid.hpp"

namespace pmsim::planner {

GridCompass::GridCompass() {
    for (int digit = 0; digit < digits; ++digit) {
        coarse_[digit] = math::sin_cos(radians(degrees_of(digit * digits)));
        fine_[digit] = math::sin_cos(radians(degrees_of(digit)));
    }
}

}  // namespace pmsim::planner
