#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "math/arithmetic.hpp"

namespace pmsim {

/// How many players, or frames, are worked on at once.
inline constexpr std::size_t lane_count = 16;

/// A number for each lane, in memory.
struct alignas(64) LaneRow : std::array<float, lane_count> {};

/// Bit n stands for lane n.
using LaneSet = std::uint32_t;

constexpr LaneSet lane_set_of(std::size_t lane) { return LaneSet{1} << lane; }

constexpr bool has_lane(LaneSet lanes, std::size_t lane) { return (lanes >> lane & 1U) != 0; }

template <class Visit>
void for_each_lane(LaneSet lanes, Visit visit) {
    for (; lanes != 0; lanes &= lanes - 1) visit(static_cast<std::size_t>(std::countr_zero(lanes)));
}

// `Numbers<float>` is a structure of floats alone, so that `Numbers<LaneRow>` has a row for each.

template <template <class> class Numbers>
inline constexpr std::size_t number_count = sizeof(Numbers<float>) / sizeof(float);

template <template <class> class Numbers>
using FloatsOf = std::array<float, number_count<Numbers>>;

template <template <class> class Numbers>
void put_in_lane(const Numbers<float>& numbers, std::size_t lane, Numbers<LaneRow>& rows) {
    auto* row = reinterpret_cast<LaneRow*>(&rows);
#pragma GCC unroll 32
    for (const float number : std::bit_cast<FloatsOf<Numbers>>(numbers)) (*row++)[lane] = number;
}

template <template <class> class Numbers>
Numbers<float> lane_of(const Numbers<LaneRow>& rows, std::size_t lane) {
    const auto* row = reinterpret_cast<const LaneRow*>(&rows);
    FloatsOf<Numbers> numbers;  // NOLINT(*-member-init): each is set next
#pragma GCC unroll 32
    for (float& number : numbers) number = (*row++)[lane];
    return std::bit_cast<Numbers<float>>(numbers);
}

}  // namespace pmsim
