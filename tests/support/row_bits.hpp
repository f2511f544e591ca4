#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <tuple>

#include "pmsim/core/frame.hpp"

namespace pmsim::test {

/// What an engine writes in a row, such that two are equal only if every bit is, the sign of a zero included.
inline auto row_bits(const Frame& row) {
    const std::array numbers{row.origin.x,   row.origin.y,   row.origin.z, row.velocity.x, row.velocity.y,
                             row.velocity.z, row.view.pitch, row.view.yaw, row.health,     row.fall_velocity,
                             row.punch.x,    row.punch.z,    row.msec,     row.own[0],     row.base_velocity.x};
    return std::tuple(std::bit_cast<std::array<std::uint32_t, numbers.size()>>(numbers), row.on_ground, row.on_ladder,
                      static_cast<int>(row.duck_state), int{row.water_level}, row.events.bits(),
                      std::string(row.ground));
}

}  // namespace pmsim::test
