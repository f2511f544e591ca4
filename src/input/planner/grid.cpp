#include "input/planner/grid.hpp"

#include <array>

namespace pmsim::planner {

math::SinCos sin_cos_of_cell(int cell) {
    constexpr int digits = 256;
    struct Digit {
        math::SinCos coarse;
        math::SinCos fine;
    };
    static const auto table = [] {
        std::array<Digit, digits> rows;
        for (int digit = 0; digit < digits; ++digit)
            rows[digit] = {math::sin_cos(radians(degrees_of(digit * digits))),
                           math::sin_cos(radians(degrees_of(digit)))};
        return rows;
    }();
    const auto index = static_cast<unsigned>(cell);
    return angle_sum(table[index / digits].coarse, table[index % digits].fine);
}

}  // namespace pmsim::planner
