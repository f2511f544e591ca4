#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

#include "math/arithmetic.hpp"
#include "math/functions.hpp"
#include "math/series.hpp"

// The games keep a sine in 32 bits, and all of a frame waits for it. A table and three terms give it in half the time
// of `sin_cos`, which is left to decide the few that lie too near the middle between two floats.
namespace pmsim::math {

struct RoundedSinCos {
    float sin = 0;
    float cos = 1;
};

inline constexpr int spokes_in_right_angle = 32;

/// Of every spoke of a whole turn.
inline constexpr auto spoke_table = [] {
    std::array<SinCos, std::size_t{4} * spokes_in_right_angle> table;
    for (std::size_t spoke = 0; spoke < table.size(); ++spoke) {
        if (spoke >= spokes_in_right_angle) {
            const SinCos& earlier = table[spoke - spokes_in_right_angle];
            table[spoke] = {earlier.cos, -earlier.sin};
        } else {
            const auto rest = reduced(static_cast<double>(spoke) * (std::numbers::pi / 2 / spokes_in_right_angle));
            table[spoke] = rest.quadrants == 0 ? SinCos{rest.sin, rest.cos} : SinCos{rest.cos, -rest.sin};
        }
    }
    return table;
}();

/// Whether it is far enough from the middle between two floats for the error of the three terms not to matter.
inline bool rounds_surely(double estimate) {
    constexpr std::uint64_t dropped_bits = (1 << 29) - 1;
    constexpr std::uint64_t middle = 1 << 28;
    constexpr std::uint64_t error = 1 << 14;
    return ((std::bit_cast<std::uint64_t>(estimate) - (middle - error)) & dropped_bits) > 2 * error;
}

/// Exactly `sin_cos`, with both results rounded to 32 bits.
inline RoundedSinCos rounded_sin_cos(float angle) {
    constexpr float widest = 64;
    if (angle != 0 && std::abs(angle) < widest) [[likely]] {
        const double spokes = whole_number_near(angle * (2 / std::numbers::pi * spokes_in_right_angle));
        const double rest = (angle - spokes * (right_angle_pieces[0] / spokes_in_right_angle)) -
                            spokes * (right_angle_pieces[1] / spokes_in_right_angle);
        const auto& [sin, cos] = spoke_table[static_cast<std::size_t>(static_cast<int>(spokes)) % spoke_table.size()];
        const double square = rest * rest;
        const double sin_rest = rest + (rest * square) * (square * (1.0 / 120) - 1.0 / 6);
        const double cos_loss = square * (0.5 - square * (1.0 / 24));
        const SinCos estimate{(sin - sin * cos_loss) + cos * sin_rest, (cos - cos * cos_loss) - sin * sin_rest};
        if (rounds_surely(estimate.sin) && rounds_surely(estimate.cos))
            return {narrow(estimate.sin), narrow(estimate.cos)};
    }
    const SinCos exact = sin_cos(angle);
    return {narrow(exact.sin), narrow(exact.cos)};
}

}  // namespace pmsim::math
