#pragma once

#include <cstdint>
#include <initializer_list>

namespace pmsim {

/// A set of the values of a small enumeration.
template <class Enum>
class Flags {
public:
    constexpr Flags() = default;
    constexpr Flags(std::initializer_list<Enum> members) {
        for (const Enum member : members) add(member);
    }

    static constexpr Flags of_bits(std::uint32_t bits) {
        Flags flags;
        flags.bits_ = bits;
        return flags;
    }

    [[nodiscard]] constexpr bool has(Enum member) const { return (bits_ & bit(member)) != 0; }
    [[nodiscard]] constexpr bool any() const { return bits_ != 0; }
    /// Bit n stands for the enumerator whose value is n.
    [[nodiscard]] constexpr std::uint32_t bits() const { return bits_; }

    constexpr void add(Enum member) { bits_ |= bit(member); }
    constexpr void add(Flags members) { bits_ |= members.bits_; }
    constexpr void remove(Enum member) { bits_ &= ~bit(member); }
    constexpr void set(Enum member, bool present) { present ? add(member) : remove(member); }

    constexpr bool operator==(const Flags&) const = default;

private:
    static constexpr std::uint32_t bit(Enum member) { return std::uint32_t{1} << static_cast<unsigned>(member); }

    std::uint32_t bits_ = 0;
};

}  // namespace pmsim
