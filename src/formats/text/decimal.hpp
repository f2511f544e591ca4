#pragma once

#include <cstddef>
#include <cstdint>

namespace pmsim {

/// The room that `write_decimal` may use.
inline constexpr std::size_t longest_decimal = 32;

/// Writes the shortest decimal that reads back to the same finite value, and `0` for either zero. Returns its end.
char* write_decimal(char* out, float value);
char* write_decimal(char* out, double value);
char* write_decimal(char* out, std::uint64_t value);

}  // namespace pmsim
