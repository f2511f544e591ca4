// Numbers are most of the cost of a trace. Those of an everyday size are written here with exact arithmetic, in a
// quarter of fmt's instructions and to the same bytes. The rest go to fmt.
#include "formats/text/decimal.hpp"

#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>

#include <fmt/compile.h>

namespace pmsim {
namespace {

constexpr std::array powers_of_ten{1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12};

constexpr auto digit_pairs = [] {
    std::array<std::array<char, 2>, 100> pairs{};
    for (int i = 0; i < 100; ++i) pairs[i] = {static_cast<char>('0' + i / 10), static_cast<char>('0' + i % 10)};
    return pairs;
}();

template <class Number>
[[gnu::noinline]] char* write_any(char* out, Number value) {
    return fmt::format_to(out, FMT_COMPILE("{}"), value);
}

/// Adding and removing 2^52 rounds to a whole number, with ties to even.
double nearest_whole(double value) { return (value + 0x1p52) - 0x1p52; }

char* write_whole(char* out, std::uint32_t value) {
    if (value >= 10) return std::to_chars(out, out + longest_decimal - 1, value).ptr;
    *out = static_cast<char>('0' + value);
    return out + 1;
}

/// `scaled` is the value times 10^places, a whole number.
char* write_fixed(char* out, std::uint32_t whole, double scaled, int places) {
    out = write_whole(out, whole);
    auto fraction = static_cast<std::uint32_t>(scaled - whole * powers_of_ten[places]);
    if (fraction == 0) return out;
    for (; fraction % 10 == 0; fraction /= 10) --places;
    for (int place = places; place > 0; place -= 2, fraction /= 100)
        std::memcpy(out + place - 1, digit_pairs[fraction % 100].data(), 2);
    *out = '.';
    return out + places + 1;
}

}  // namespace

char* write_decimal(char* out, float value) {
    if (value < 0) *out++ = '-';
    const float size = std::abs(value);
    if (size >= 0x1p24F) return write_any(out, size);
    const auto whole = static_cast<std::uint32_t>(size);
    if (static_cast<float>(whole) == size) return write_whole(out, whole);

    // Below a power of two the floats are closer together than above it.
    const auto bits = std::bit_cast<std::uint32_t>(size);
    if (size < 0x1p-13F || bits << 9 == 0) return write_any(out, size);

    // With this many places at most one decimal reads back, and with one more the nearest always does. Every product
    // here fits in 53 bits.
    const int fraction_bits = 150 - static_cast<int>(bits >> 23);
    int places = fraction_bits * 1233 >> 12;
    const double half_step = 0.5 * (std::bit_cast<float>(bits + 1) - size);
    const double scaled = size * powers_of_ten[places];
    if (std::abs(nearest_whole(scaled) - scaled) >= half_step * powers_of_ten[places]) ++places;
    return write_fixed(out, whole, nearest_whole(size * powers_of_ten[places]), places);
}

char* write_decimal(char* out, double value) {
    if (value == 0) return write_whole(out, 0);
    // A decimal of up to 15 digits that reads back is the shortest. Most times are whole microseconds.
    const double micro = nearest_whole(value * 1e6);
    if (value < 1e-3 || value >= 1e9 || micro / 1e6 != value) return write_any(out, value);
    return write_fixed(out, static_cast<std::uint32_t>(value), micro, 6);
}

char* write_decimal(char* out, std::uint64_t value) { return std::to_chars(out, out + longest_decimal, value).ptr; }

}  // namespace pmsim
