#pragma once

#include <bit>
#include <cstdint>
#include <string>

#include "pmsim/math/vector.hpp"

// Writes the little-endian values of the games' files. A string grows to hold what is put in it.
namespace pmsim::test {

inline void put_whole(std::string& bytes, std::size_t at, std::int64_t value, std::size_t size = 4) {
    if (bytes.size() < at + size) bytes.resize(at + size);
    for (std::size_t i = 0; i < size; ++i) bytes[at + i] = static_cast<char>(value >> (8 * i));
}

inline void put_size(std::string& bytes, std::size_t at, std::size_t value) {
    put_whole(bytes, at, static_cast<std::int64_t>(value));
}

inline void put_float(std::string& bytes, std::size_t at, float value) {
    put_whole(bytes, at, std::bit_cast<std::uint32_t>(value));
}

inline void put_vector(std::string& bytes, std::size_t at, const Vec3& value) {
    for (std::size_t axis = 0; axis < 3; ++axis) put_float(bytes, at + 4 * axis, value[axis]);
}

}  // namespace pmsim::test
