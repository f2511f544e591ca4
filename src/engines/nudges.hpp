#pragma once

#include <array>

#include "pmsim/math/vector.hpp"

namespace pmsim {

/// The offsets that GoldSrc and Source try, in order, to free a player who is inside a solid. The last is zero.
inline constexpr std::array<Vec3, 54> stuck_nudges = [] {
    constexpr std::array small{-0.125F, 0.0F, 0.125F};
    constexpr std::array corner{-0.125F, 0.125F};
    constexpr std::array large{-2.0F, 0.0F, 2.0F};
    constexpr std::array lifts{0.0F, 1.0F, 6.0F};
    std::array<Vec3, 54> nudges{};
    std::size_t next = 0;
    for (const float z : small) nudges[next++] = {0, 0, z};
    for (const float y : small) nudges[next++] = {0, y, 0};
    for (const float x : small) nudges[next++] = {x, 0, 0};
    for (std::size_t i = 0; i < 8; ++i) nudges[next++] = {corner[i / 4], corner[i / 2 % 2], corner[i % 2]};
    for (const float z : lifts) nudges[next++] = {0, 0, z};
    for (const float y : large) nudges[next++] = {0, y, 0};
    for (const float x : large) nudges[next++] = {x, 0, 0};
    for (std::size_t i = 0; i < 27; ++i) nudges[next++] = {large[i / 3 % 3], large[i % 3], lifts[i / 9]};
    return nudges;
}();

}  // namespace pmsim
