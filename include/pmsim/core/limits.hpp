#pragma once

#include <cstddef>
#include <cstdint>

namespace pmsim::limits {

inline constexpr std::size_t file_bytes = std::size_t{256} << 20;
inline constexpr std::size_t nesting = 64;
inline constexpr std::size_t keys_in_object = 4096;
inline constexpr std::uint64_t frames = 4'000'000'000;
inline constexpr std::size_t shapes = 1'000'000;
inline constexpr std::size_t planes_in_shape = 256;
inline constexpr std::size_t triangles = std::size_t{1} << 22;
inline constexpr std::size_t live_entities = 16'384;
inline constexpr double magnitude = 1e7;
inline constexpr std::uint64_t combinations = 1'000'000'000;

}  // namespace pmsim::limits
