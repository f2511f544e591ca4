#include "formats/hltas/utf8.hpp"

#include <array>
#include <bit>
#include <cstdint>

namespace pmsim::hltas {
namespace {

/// Of the letter that `text` begins with, or 0 if that is malformed.
std::size_t utf8_letter_size(std::string_view text) {
    const auto lead = static_cast<std::uint8_t>(text.front());
    const auto size = static_cast<std::size_t>(std::countl_one(lead));
    if (size == 0) return 1;
    if (size == 1 || size > 4 || size > text.size()) return 0;
    std::uint32_t code = lead & (0x7FU >> size);
    for (const char byte : text.substr(1, size - 1)) {
        if ((byte & 0xC0) != 0x80) return 0;
        code = code << 6 | (byte & 0x3F);
    }
    constexpr std::array<std::uint32_t, 3> least_of_size{0x80, 0x800, 0x10000};
    const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= least_of_size[size - 2] && code <= 0x10FFFF && !is_surrogate ? size : 0;
}

std::size_t utf8_prefix_size(std::string_view text) {
    std::size_t size = 0;
    while (size < text.size()) {
        const std::size_t letter = utf8_letter_size(text.substr(size));
        if (letter == 0) break;
        size += letter;
    }
    return size;
}

}  // namespace

bool is_utf8(std::string_view text) { return utf8_prefix_size(text) == text.size(); }

std::string as_utf8(std::string_view text) {
    std::string mended(text);
    for (std::size_t at = 0; (at += utf8_prefix_size(text.substr(at))) < text.size(); ++at) mended[at] = '?';
    return mended;
}

}  // namespace pmsim::hltas
