#include "core/text.hpp"

#include <array>

#include <gtest/gtest.h>

namespace pmsim::test {
namespace {

TEST(Text, NumbersAreTheShortestThatReadBack) {
    EXPECT_EQ(to_text(0.1F), "0.1");
    EXPECT_EQ(to_text(-0.0), "0");
    EXPECT_EQ(to_text(1e7), "10000000");
    EXPECT_EQ(to_text(1.5e-9), "1.5e-09");
}

TEST(Text, ANumberMustBeTheWholeTextAndFinite) {
    EXPECT_EQ(parse_number("+1e2"), 100);
    EXPECT_EQ(parse_number("-.5"), -0.5);
    for (const char* text : {"", "1x", "+-1", "nan", "inf", "1e999", "0x10"}) EXPECT_FALSE(parse_number(text)) << text;
}

TEST(Text, SplittingKeepsEmptyPieces) {
    EXPECT_EQ(split("a,,b,", ','), (std::vector<std::string_view>{"a", "", "b", ""}));
}

TEST(Text, QuotedTextStaysOnOneLineAndIsNotCutWithinALetter) {
    EXPECT_EQ(in_quotes("a\nb"), "'a b'");
    EXPECT_EQ(in_quotes(std::string(59, 'a') + "é"), "'" + std::string(59, 'a') + "...'");
}

TEST(Text, TheNearestNameForgivesASlipOrAMissingPrefix) {
    constexpr std::array<std::string_view, 3> known{"sv_friction", "sv_gravity", "edgefriction"};
    EXPECT_EQ(unknown_name("cvar", "sv_gravtiy", known), "unknown cvar 'sv_gravtiy'; did you mean 'sv_gravity'?");
    EXPECT_EQ(unknown_name("cvar", "Gravity", known), "unknown cvar 'Gravity'; did you mean 'sv_gravity'?");
    EXPECT_EQ(unknown_name("cvar", "sv_enablebunnyhopping", known),
              "unknown cvar 'sv_enablebunnyhopping'; expected sv_friction, sv_gravity or edgefriction");
    EXPECT_EQ(unknown_name("cvar", "sv_cheats", std::vector<std::string_view>(17, "sv_bounce")),
              "unknown cvar 'sv_cheats'");
    EXPECT_EQ(unknown_name("cvar", "x", {}), "unknown cvar 'x'");
}

}  // namespace
}  // namespace pmsim::test
