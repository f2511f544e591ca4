#include "view/page/packing.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

namespace pmsim::view {
namespace {

std::string base64(std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    std::uint32_t pending = 0;
    int bits = 0;
    for (const char byte : bytes) {
        pending = pending << 8 | static_cast<std::uint8_t>(byte);
        for (bits += 8; bits >= 6; bits -= 6) text += digits[pending >> (bits - 6) & 63];
    }
    if (bits > 0) text += digits[pending << (6 - bits) & 63];
    return text.append((4 - text.size() % 4) % 4, '=');
}

}  // namespace

std::string packed(const std::vector<double>& values, bool wide) {
    std::string bytes;
    for (const double value : values) {
        const std::uint64_t bits =
            wide ? std::bit_cast<std::uint64_t>(value) : std::bit_cast<std::uint32_t>(static_cast<float>(value));
        for (int shift = 0; shift < (wide ? 64 : 32); shift += 8) bytes += static_cast<char>(bits >> shift);
    }
    return base64(bytes);
}

std::string packed_column(std::vector<double> cells, bool wide) {
    // Zero loses its sign, as in a trace.
    for (double& cell : cells) cell = cell == 0 ? 0 : cell;
    const auto is_as_first = [&](double cell) { return std::isnan(cell) ? std::isnan(cells[0]) : cell == cells[0]; };
    if (std::ranges::all_of(cells, is_as_first)) cells.resize(1);
    return packed(cells, wide);
}

void append_point(std::vector<double>& numbers, const Vec3& point) {
    numbers.insert(numbers.end(), {point.x, point.y, point.z});
}

}  // namespace pmsim::view
