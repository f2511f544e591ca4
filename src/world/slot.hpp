#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>

namespace pmsim {

/// Names one item of a world's list by its position, or none. Unlike an address, it means the same in every process.
template <class Item>
class Slot {
public:
    constexpr Slot() = default;
    static constexpr Slot at(std::uint32_t position) { return Slot(position + 1); }

    constexpr explicit operator bool() const { return number_ != 0; }
    [[nodiscard]] constexpr std::size_t position() const { return std::size_t{number_} - 1; }
    /// None comes before every item.
    constexpr auto operator<=>(const Slot&) const = default;

private:
    constexpr explicit Slot(std::uint32_t number) : number_(number) {}

    std::uint32_t number_ = 0;
};

}  // namespace pmsim
