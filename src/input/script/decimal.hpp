#pragma once

#include <array>
#include <charconv>
#include <string>

namespace pmsim {

/// The shortest that reads back, but never with an exponent, which the game's console does not read.
template <class Number>
std::string console_decimal(Number value) {
    std::array<char, 400> buffer{};
    return {buffer.data(),
            std::to_chars(buffer.data(), buffer.data() + buffer.size(), value, std::chars_format::fixed).ptr};
}

}  // namespace pmsim
