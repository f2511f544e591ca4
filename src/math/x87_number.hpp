#pragma once

#include <cstdint>

namespace pmsim::math {

/// A number that is not negative, with the 64-bit significand of an x87 register. It is worked in integers, so every
/// processor gives the same bits. Each operation rounds to the nearest, and a tie to even.
class X87Number {
public:
    /// `value` is finite and not negative.
    explicit X87Number(double value);

    /// `divisor` is not 0.
    [[nodiscard]] X87Number divided_by(const X87Number& divisor) const;
    /// The product is rounded to 64 bits, and then again to a float.
    [[nodiscard]] float narrowed_product(float factor) const;

private:
    __extension__ using Bits = unsigned __int128;

    /// Rounds `bits` × 2^`exponent`, whose leading bit is one of the top two.
    X87Number(Bits bits, int exponent);

    std::uint64_t significand_ = 0;  ///< Its top bit is set, unless it is 0.
    int exponent_ = 0;
};

}  // namespace pmsim::math
