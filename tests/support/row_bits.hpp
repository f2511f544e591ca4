#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "pmsim/core/frame.hpp"

namespace pmsim::test {

template <class Floats>
std::vector<std::uint32_t> bits_of_each(const Floats& numbers) {
    std::vector<std::uint32_t> bits;
    bits.reserve(numbers.size());
    for (const float number : numbers) bits.push_back(std::bit_cast<std::uint32_t>(number));
    return bits;
}

/// What an engine writes in a row, such that two are equal only if every bit is, the sign of a zero included.
inline auto row_bits(const Frame& row) {
    const View forced = row.forced_view.value_or(View{});
    std::vector<float> numbers{row.view.pitch, row.view.yaw, row.health,       row.fall_velocity, row.msec,
                               forced.pitch,   forced.yaw,   row.carried_turn, row.own[0]};
    for (const Vec3& vector : {row.origin, row.velocity, row.base_velocity, row.punch})
        numbers.insert(numbers.end(), {vector.x, vector.y, vector.z});
    return std::tuple(bits_of_each(numbers), row.on_ground, row.on_ladder, static_cast<int>(row.duck_state),
                      int{row.water_level}, row.events.bits(), row.forced_view.has_value(), std::string(row.ground));
}

}  // namespace pmsim::test
