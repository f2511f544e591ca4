#include "formats/text/decimal.hpp"

#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <string>

#include <gtest/gtest.h>

#include "math/split_mix.hpp"

namespace pmsim::test {
namespace {

template <class Number>
std::string decimal_of(Number value) {
    std::array<char, longest_decimal> buffer{};
    return {buffer.data(), write_decimal(buffer.data(), value)};
}

template <class Number>
std::string library_decimal_of(Number value) {
    std::array<char, 64> buffer{};
    return {buffer.data(), std::to_chars(buffer.begin(), buffer.end(), value, std::chars_format::fixed).ptr};
}

TEST(Decimal, AFloatIsWrittenAsTheStandardLibraryWritesIt) {
    const auto first = std::bit_cast<std::uint32_t>(1e-4F);
    const auto last = std::bit_cast<std::uint32_t>(0x1p24F);
    SplitMix random(1);
    for (int i = 0; i < 100'000; ++i) {
        // Clearing low bits makes ties, whole numbers and powers of two.
        const auto bits = first + static_cast<std::uint32_t>(random.uniform() * (last - first));
        const auto value = std::bit_cast<float>(bits >> i % 24 << i % 24) * (i % 5 == 0 ? -1.0F : 1.0F);
        if (std::abs(value) < 1e-4F) continue;
        ASSERT_EQ(decimal_of(value), library_decimal_of(value));
    }
}

TEST(Decimal, ATimeIsWrittenAsTheStandardLibraryWritesIt) {
    for (int frame = 1; frame < 20'000; ++frame) {
        for (const double length : {0.25, 10.0, 1000.0 / 72})
            ASSERT_EQ(decimal_of(frame * length / 1000), library_decimal_of(frame * length / 1000));
    }
}

TEST(Decimal, ZeroHasNoSignAndExtremesHaveAnExponent) {
    EXPECT_EQ(decimal_of(-0.0F), "0");
    EXPECT_EQ(decimal_of(-0.0), "0");
    EXPECT_EQ(decimal_of(-1.5e-7F), "-1.5e-07");
    EXPECT_EQ(decimal_of(3e30F), "3e+30");
}

}  // namespace
}  // namespace pmsim::test
