#include "math/x87_number.hpp"

#include <cmath>

namespace pmsim::math {
namespace {

constexpr std::uint64_t top_bit = std::uint64_t{1} << 63;

}  // namespace

X87Number::X87Number(double value) {
    significand_ = static_cast<std::uint64_t>(std::frexp(value, &exponent_) * 0x1p64);
    exponent_ -= 64;
}

X87Number::X87Number(Bits bits, int exponent) : exponent_(exponent + 64) {
    if (bits >> 127 == 0) {
        bits <<= 1;
        --exponent_;
    }
    significand_ = static_cast<std::uint64_t>(bits >> 64);
    const auto rest = static_cast<std::uint64_t>(bits);
    if (rest < top_bit || (rest == top_bit && significand_ % 2 == 0)) return;
    if (++significand_ != 0) return;
    significand_ = top_bit;
    ++exponent_;
}

X87Number X87Number::divided_by(const X87Number& divisor) const {
    // Long division, in two digits of 64 bits. The lowest bit also tells whether anything was left over.
    const Bits dividend = Bits{significand_} << 63;
    const Bits high = dividend / divisor.significand_;
    const Bits rest = (dividend % divisor.significand_) << 64;
    const Bits low = rest / divisor.significand_ | static_cast<Bits>(rest % divisor.significand_ != 0);
    return {high << 64 | low, exponent_ - divisor.exponent_ - 127};
}

float X87Number::narrowed_product(float factor) const {
    if (!std::isfinite(factor)) return factor;
    const X87Number other(std::abs(factor));
    const X87Number product(Bits{significand_} * other.significand_, exponent_ + other.exponent_);
    // A double cannot hold the last 11 bits. Its own last bit stands in for them, so that no tie is made up.
    const std::uint64_t kept =
        product.significand_ >> 11 | static_cast<std::uint64_t>(product.significand_ % 2048 != 0);
    return std::copysign(static_cast<float>(std::ldexp(static_cast<double>(kept), product.exponent_ + 11)), factor);
}

}  // namespace pmsim::math
