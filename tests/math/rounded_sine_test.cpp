#include "math/rounded_sine.hpp"

#include <cstdlib>

#include <gtest/gtest.h>

#include "math/degrees.hpp"

namespace pmsim::test {
namespace {

bool is_rounded_as_in_full(float angle) {
    const math::RoundedSinCos quick = math::rounded_sin_cos(angle);
    const math::SinCos full = math::sin_cos(angle);
    return has_same_bits(quick.sin, narrow(full.sin)) && has_same_bits(quick.cos, narrow(full.cos));
}

TEST(RoundedSine, HasTheBitsOfTheFullOneAtEveryYawThatACommandCanCarry) {
    for (int cell = -65536; cell <= 65536; ++cell)
        ASSERT_TRUE(is_rounded_as_in_full(narrow(cell * (360.0 / 65536) * radians_a_degree))) << cell;
}

TEST(RoundedSine, HasThemAtAnglesOfAnySize) {
    for (const float angle : {0.0F, -0.0F, FLT_TRUE_MIN, -FLT_MIN, 64.0F, FLT_MAX})
        EXPECT_TRUE(is_rounded_as_in_full(angle)) << angle;
    // `tools/check-sine` asks for every float that the table serves.
    const std::uint32_t stride = std::getenv("PMSIM_EVERY_FLOAT") != nullptr ? 1 : 1021;
    for (std::uint32_t bits = 0; bits <= std::bit_cast<std::uint32_t>(64.0F); bits += stride) {
        const auto angle = std::bit_cast<float>(bits);
        ASSERT_TRUE(is_rounded_as_in_full(angle) && is_rounded_as_in_full(-angle)) << std::hexfloat << angle;
    }
}

TEST(RoundedSine, LeavesTheMiddleBetweenTwoFloatsToTheFullOne) {
    constexpr double middle = 0.75 + 0x1p-25;
    for (const double near : {middle, middle + 1e-12, middle - 1e-12, -middle}) EXPECT_FALSE(math::rounds_surely(near));
    for (const double far : {0.75, middle + 1e-11, middle - 1e-11}) EXPECT_TRUE(math::rounds_surely(far));
}

}  // namespace
}  // namespace pmsim::test
