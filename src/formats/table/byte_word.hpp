#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

namespace pmsim::table {

/// Eight bytes, searched at once. A result has the top bit set in each byte that was found.
class ByteWord {
public:
    static constexpr std::uint32_t size = 8;
    static_assert(std::endian::native == std::endian::little, "the first byte must be the lowest");

    explicit ByteWord(const char* bytes) { std::memcpy(&word_, bytes, size); }

    [[nodiscard]] std::uint64_t marks_of(char byte) const { return below(word_ ^ (ones * byte), 1); }
    [[nodiscard]] std::uint64_t marks_below(char byte) const { return below(word_, byte); }

    static std::uint32_t first_marked(std::uint64_t marks) {
        return static_cast<std::uint32_t>(std::countr_zero(marks)) / 8;
    }

private:
    static constexpr std::uint64_t ones = 0x0101010101010101;
    static constexpr std::uint64_t tops = ones * 0x80;

    /// With its top bit set first, no byte borrows from the next.
    static std::uint64_t below(std::uint64_t word, char limit) {
        return ~(((word | tops) - ones * limit) | word) & tops;
    }

    std::uint64_t word_ = 0;
};

}  // namespace pmsim::table
