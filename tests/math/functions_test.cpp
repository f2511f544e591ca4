#include "math/functions.hpp"

#include <cmath>
#include <numbers>

#include <gtest/gtest.h>

#include "math/split_mix.hpp"

// The C library's long double functions stand in for the true values.
namespace pmsim::test {
namespace {

double last_places_off(double found, long double wanted) {
    const double rounded = std::abs(static_cast<double>(wanted));
    return static_cast<double>(std::abs(found - wanted)) / (std::nextafter(rounded, INFINITY) - rounded);
}

TEST(Functions, SineAndCosineAreWithinOneLastPlace) {
    SplitMix random(1);
    for (int i = 0; i < 20000; ++i) {
        const double angle = (random.uniform() - 0.5) * (i % 2 == 0 ? 14 : 2e6);
        ASSERT_LE(last_places_off(math::sin(angle), sinl(angle)), 1) << angle;
        ASSERT_LE(last_places_off(math::cos(angle), cosl(angle)), 1) << angle;
    }
}

TEST(Functions, ArctangentIsWithinTwoLastPlacesInEveryQuadrant) {
    SplitMix random(2);
    for (int i = 0; i < 20000; ++i) {
        const double y = random.uniform() - 0.5;
        const double x = random.uniform() - 0.5;
        ASSERT_LE(last_places_off(math::atan2(y, x), atan2l(y, x)), 2) << y << ' ' << x;
    }
}

TEST(Functions, ArctangentIsExactOnTheAxesAndDiagonals) {
    using std::numbers::pi;
    EXPECT_EQ(math::atan2(0, 0), 0);
    EXPECT_EQ(math::atan2(3, 3), pi / 4);
    EXPECT_EQ(math::atan2(-1, 0), -pi / 2);
    EXPECT_EQ(math::atan2(0, -1), pi);
}

TEST(Functions, ArccosineCoversItsRangeAndNoMore) {
    for (int i = -100; i <= 100; ++i) EXPECT_NEAR(math::acos(i / 100.0), std::acos(i / 100.0), 1e-15);
    EXPECT_TRUE(std::isnan(math::acos(1.0001)));
}

TEST(Functions, PowerAgreesWithTheLibrary) {
    for (const double base : {0.001, 0.5, 1.0, 2.0, 320.0}) {
        for (const double exponent : {-3.0, 0.0, 0.25, 1.5, 7.0})
            EXPECT_NEAR(math::pow(base, exponent) / std::pow(base, exponent), 1, 1e-13);
    }
    EXPECT_EQ(math::pow(0, 2), 0);
}

TEST(Functions, AnAngleThatIsNotFiniteGivesNoNumber) { EXPECT_TRUE(std::isnan(math::sin(INFINITY))); }

}  // namespace
}  // namespace pmsim::test
