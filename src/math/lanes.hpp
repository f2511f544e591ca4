#pragma once

#include <bit>
#include <cfloat>
#include <cstdint>

#include "pmsim/math/vector.hpp"

// Four floats in one register, on any processor that GCC or Clang knows. Each lane rounds as a lone float would, so
// using them changes no bit.
namespace pmsim {

using Lanes = float __attribute__((vector_size(16)));
using LaneFlags = std::int32_t __attribute__((vector_size(16)));

inline Lanes to_lanes(const Vec3& vector, float fourth = 0) { return Lanes{vector.x, vector.y, vector.z, fourth}; }
inline Vec3 to_vector(Lanes lanes) { return {lanes[0], lanes[1], lanes[2]}; }

/// Bit n stands for lane n.
inline unsigned bits_of(LaneFlags flags) {
#ifdef __SSE__
    return __builtin_ia32_movmskps(std::bit_cast<Lanes>(flags));
#else
    return (flags[0] & 1) | (flags[1] & 2) | (flags[2] & 4) | (flags[3] & 8);
#endif
}

inline bool any(LaneFlags flags) { return bits_of(flags) != 0; }

inline Lanes lowest(Lanes a, Lanes b) { return a < b ? a : b; }
inline Lanes highest(Lanes a, Lanes b) { return a > b ? a : b; }

inline bool has_same_bits(Lanes a, Lanes b) { return !any(std::bit_cast<LaneFlags>(a) != std::bit_cast<LaneFlags>(b)); }

/// A box that holds nothing.
inline constexpr Box nowhere{{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};

/// A box whose fourth lanes are zero.
struct LaneBox {
    Lanes mins;
    Lanes maxs;
};

inline LaneBox to_lanes(const Box& box) { return {to_lanes(box.mins), to_lanes(box.maxs)}; }
inline LaneBox spanning(Lanes a, Lanes b) { return {lowest(a, b), highest(a, b)}; }
inline LaneBox joined(const LaneBox& a, const LaneBox& b) { return {lowest(a.mins, b.mins), highest(a.maxs, b.maxs)}; }
inline LaneBox swept_by(const LaneBox& box, Lanes from, Lanes to) {
    return {lowest(from, to) + box.mins, highest(from, to) + box.maxs};
}
inline bool touches(const LaneBox& a, const LaneBox& b) { return !any((a.maxs < b.mins) | (b.maxs < a.mins)); }
inline bool encloses(const LaneBox& outer, const LaneBox& inner) {
    return !any((inner.mins < outer.mins) | (outer.maxs < inner.maxs));
}

}  // namespace pmsim
