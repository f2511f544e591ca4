#include "math/x87_number.hpp"

#include <limits>

#include <gtest/gtest.h>

#include "math/split_mix.hpp"

namespace pmsim::test {
namespace {

using math::X87Number;

TEST(X87Number, KeepsSignsZerosAndExactProducts) {
    EXPECT_EQ(X87Number(0.25).narrowed_product(-12), -3);
    EXPECT_EQ(X87Number(0).divided_by(X87Number(3)).narrowed_product(5), 0);
    EXPECT_EQ(X87Number(7).narrowed_product(0), 0);
    EXPECT_EQ(X87Number(1).divided_by(X87Number(3)).narrowed_product(3), 1);
}

/// Along an axis, friction's exact result is what is left of the speed, which may lie halfway between two floats.
TEST(X87Number, AgreesWithTheProcessorWhereDoublesDoNot) {
    if (std::numeric_limits<long double>::digits != 64) GTEST_SKIP() << "this processor has no x87";
    SplitMix random(1);
    int missed_by_doubles = 0;
    for (int i = 0; i < 50000; ++i) {
        const auto speed = static_cast<float>(1 + 2000 * random.uniform());
        const auto below = static_cast<float>(speed * random.uniform());
        const double left = (static_cast<double>(below) + std::nextafter(below, speed)) / 2;
        const auto wanted = static_cast<float>(speed * (static_cast<long double>(left) / speed));
        ASSERT_EQ(X87Number(left).divided_by(X87Number(speed)).narrowed_product(speed), wanted) << left << " " << speed;
        ASSERT_EQ(X87Number(0.333).narrowed_product(-speed),
                  static_cast<float>(-speed * static_cast<long double>(0.333)));
        missed_by_doubles += static_cast<float>(speed * (left / speed)) != wanted ? 1 : 0;
    }
    EXPECT_GT(missed_by_doubles, 100);
}

}  // namespace
}  // namespace pmsim::test
