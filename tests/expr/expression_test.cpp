#include "pmsim/expr/expression.hpp"

#include <array>

#include <gtest/gtest.h>

#include "support/scenarios.hpp"

namespace pmsim::test {
namespace {

Expression compiled(std::string_view text) {
    static constexpr std::array<std::string_view, 1> params{"gap"};
    return {text, {common_columns(), params, [](std::size_t) { return 240.0; }}};
}

/// Over four rows: z is 10, 30, 50 and 20, with a jump in row 1 and a landing on "far" in row 3.
Cell value_of(std::string_view text) {
    const std::array<Frame, 4> rows{{
        {.number = 0, .origin = {0, 0, 10}},
        {.number = 1, .origin = {0, 0, 30}, .events = {Event::jump}},
        {.number = 2, .origin = {0, 0, 50}},
        {.number = 3, .origin = {0, 0, 20}, .events = {Event::land}, .ground = "far"},
    }};
    Evaluator evaluator(compiled(text));
    for (const Frame& row : rows) evaluator.observe(row);
    return evaluator.cell(rows.back());
}

std::string fault_in(std::string_view text) {
    return error_from([&] { compiled(text); });
}

TEST(Expression, OperatorsBindAsUsual) {
    EXPECT_EQ(value_of("1 + 2 * 3 - 8 / 4 / 2"), Cell(6.0));
    EXPECT_EQ(value_of("-(1 + 2) * -gap"), Cell(720.0));
    EXPECT_EQ(value_of("not 1 > 2 and 3 >= 3"), Cell(1.0));
    EXPECT_EQ(value_of("1 or 1 and 0"), Cell(1.0));
}

TEST(Expression, AnglesAreDegreesAndExactAtRightAngles) {
    EXPECT_EQ(value_of("cos(90) + sin(270)"), Cell(-1.0));
    EXPECT_EQ(value_of("atan2(1, 1)"), Cell(45.0));
    EXPECT_NEAR(std::get<double>(value_of("tan(60)")), 1.7320508075688772, 1e-15);
    EXPECT_EQ(value_of("hypot(3, 4) + abs(-1) + sqrt(9) + floor(-0.5)"), Cell(8.0));
}

TEST(Expression, AColumnOrEventByItselfIsOfTheCurrentRow) {
    EXPECT_EQ(value_of("z"), Cell(20.0F));
    EXPECT_EQ(value_of("land and not jump and ground == 'far'"), Cell(1.0));
}

TEST(Expression, FunctionsOverTheRunSeeEveryRow) {
    EXPECT_EQ(value_of("max(z) - min(z)"), Cell(40.0));
    EXPECT_EQ(value_of("final(z) - start(z)"), Cell(10.0));
    EXPECT_EQ(value_of("max(z - start(z))"), Cell(40.0));
    EXPECT_EQ(value_of("first(frame, z > 15) + 10 * last(frame, z > 25)"), Cell(21.0));
    EXPECT_EQ(value_of("first(ground, land)"), Cell(std::string("far")));
}

TEST(Expression, MeanAndCountLeaveOutRowZero) {
    EXPECT_EQ(value_of("mean(z)"), Cell(100.0 / 3));
    EXPECT_EQ(value_of("count(z > 0)"), Cell(3.0));
}

TEST(Expression, NoValueSpreadsUnlessTheOtherSideSettlesIt) {
    EXPECT_EQ(value_of("first(z, edgebug) + 1"), Cell());
    EXPECT_EQ(value_of("not first(z, edgebug) > 0"), Cell());
    EXPECT_EQ(value_of("1 / 0"), Cell());
    EXPECT_EQ(value_of("first(z, edgebug) > 0 or land"), Cell(1.0));
}

TEST(Expression, AFaultIsShownWithACaret) {
    EXPECT_EQ(fault_in("z + sped > 3"), "unknown name 'sped'; did you mean 'speed'?\n  z + sped > 3\n      ^");
    EXPECT_EQ(fault_in("(z + 1"), "expected ')', found the end\n  (z + 1\n        ^");
}

TEST(Expression, CommonSlipsAreNamed) {
    const std::pair<std::string, std::string> slips[]{
        {"z = 1", "compare with '=='"},          {"land && jump", "write 'and'"},
        {"0 < z < 5", "do not chain"},           {"ground + 1", "text can only be compared"},
        {"max(z, 1)", "max takes one argument"}, {"max(min(z))", "only start()"},
        {"ground == 'far", "never closed"},      {std::string(100, '(') + "1" + std::string(100, ')'), "limit of 64"},
    };
    for (const auto& [text, words] : slips) EXPECT_NE(fault_in(text).find(words), std::string::npos) << fault_in(text);
}

}  // namespace
}  // namespace pmsim::test
