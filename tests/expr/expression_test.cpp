#include "pmsim/expr/expression.hpp"

#include <array>

#include <gmock/gmock.h>

#include "expr/lookback.hpp"
#include "support/scenarios.hpp"

namespace pmsim::test {
namespace {

Expression compiled(std::string_view text) {
    static constexpr std::array<std::string_view, 1> params{"gap"};
    static const std::vector<std::string> shapes{"far", "near"};
    return {text, {common_columns(), params, [](std::size_t) { return 240.0; }, &shapes}};
}

/// z is 10, 30, 50 and 20, with a jump in row 1 and a landing on "far" in row 3.
const std::array<Frame, 4> jump_rows{{
    {.number = 0, .origin = {0, 0, 10}},
    {.number = 1, .origin = {0, 0, 30}, .events = {Event::jump}},
    {.number = 2, .origin = {0, 0, 50}},
    {.number = 3,
     .origin = {0.1F, 0, 20},
     .on_ground = true,
     .view = {0, 359.9F},
     .events = {Event::land},
     .ground = "far"},
}};

Evaluator after_the_jump(std::string_view text) {
    Evaluator evaluator(compiled(text));
    for (const Frame& row : jump_rows) evaluator.observe(row);
    return evaluator;
}

Cell value_of(std::string_view text) { return after_the_jump(text).cell(jump_rows.back()); }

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
    EXPECT_EQ(value_of("count(z / x > 0)"), Cell(1.0));
}

TEST(Expression, NoValueSpreadsUnlessTheOtherSideSettlesIt) {
    EXPECT_EQ(value_of("first(z, edgebug) + 1"), Cell());
    EXPECT_EQ(value_of("not first(z, edgebug) > 0"), Cell());
    EXPECT_EQ(value_of("1 / 0"), Cell());
    EXPECT_EQ(value_of("first(z, edgebug) > 0 or land"), Cell(1.0));
}

TEST(Expression, WhatIsNotFiniteHasNoValueWhereverItStands) {
    for (const auto* text : {"z / (y - y) > 5", "1 / (1 / 0)", "1e308 * 10 > 0", "tan(90) != 0", "hypot(1e200, 0) > 0",
                             "max(z / y) > 0", "count(z / y > 5) == 0", "not 1 / 0"})
        EXPECT_EQ(value_of(text), Cell()) << text;
}

TEST(Expression, RowZeroIsPassedOverForWhatIsNotKnownThere) {
    EXPECT_EQ(value_of("first(frame, not onground)"), Cell(1.0));
    EXPECT_EQ(value_of("first(frame, ground == '' and waterlevel == 0 and onladder == 0)"), Cell(1.0));
    EXPECT_EQ(value_of("min(z + onground)"), Cell(21.0));
    EXPECT_EQ(value_of("start(z + onground)"), Cell(30.0));
    EXPECT_EQ(value_of("first(z + start(onground), z > 0)"), Cell(30.0));
    EXPECT_EQ(value_of("first(frame, z < 15 or onground)"), Cell(0.0));
    EXPECT_EQ(Evaluator(compiled("not onground")).cell(jump_rows[0]), Cell());
}

TEST(Expression, ANumberBesideA32BitValueIsComparedAsOne) {
    for (const auto* text : {"x == 0.1", "0.1 == x", "x <= 0.1", "-x == -0.1", "abs(-x) == 1 / 10", "max(x) == 0.1",
                             "x == gap / 2400", "count(0.1 == x)", "x < 1e300", "x + 0 != 0.1"})
        EXPECT_EQ(value_of(text), Cell(1.0)) << text;
    EXPECT_EQ(value_of("x == 0.10000001"), Cell(0.0));
}

TEST(Expression, NearnessIsIn32BitsAndTheShortWayRoundForAngles) {
    const auto distance = [](std::string_view text, double target) {
        return after_the_jump(text).distance_from(target, jump_rows.back()).value_or(-1);
    };
    EXPECT_EQ(distance("x", 0.1), 0);
    EXPECT_EQ(distance("final(yaw)", -0.1), 0);
    EXPECT_NEAR(distance("yaw", 0.1), 0.2, 1e-4);
    EXPECT_EQ(distance("atan2(-1, 0)", 270), 0);
    EXPECT_EQ(distance("z", 380), 360);
}

TEST(Expression, ANameThatNoShapeHasIsRefused) {
    for (const auto* text : {"ground == 'Far'", "'fra' != ground", "first(ground, land) == ('fa')"})
        EXPECT_THAT(fault_in(text), testing::HasSubstr("'; did you mean 'far'?")) << text;
    EXPECT_THAT(fault_in("ground == 'roof'"), testing::StartsWith("unknown shape 'roof'; expected far or near\n"));
    EXPECT_EQ(value_of("ground != ''"), Cell(1.0));
}

TEST(Expression, AnEarlierEventIsPointedOutWhenOnlyTheLastRowIsAsked) {
    const auto warning = [](std::string_view text) {
        return after_the_jump(text).last_row_warning(jump_rows.back()).value_or("");
    };
    EXPECT_THAT(warning("not jump"), testing::HasSubstr("use count(jump), or never"));
    for (const auto* text : {"land", "not edgebug", "count(jump) > 0"}) EXPECT_EQ(warning(text), "") << text;
}

TEST(Lookback, AnExpressionIsCaughtUpAsIfItHadSeenEveryRow) {
    const std::vector<Expression> expressions{compiled("start(z) + count(jump)"),
                                              compiled("count(jump) + max(z - start(z))"),
                                              compiled("max(z - start(z))+ start(z)"), compiled("first(ground, land)")};
    Lookback lookback(expressions);
    for (const Frame& row : jump_rows) lookback.observe(row);
    for (const Expression& expression : expressions)
        EXPECT_EQ(lookback.caught_up(expression).cell(jump_rows.back()), value_of(expression.text()));
    EXPECT_TRUE(lookback.covers(Lookback(std::array{compiled("count(jump) > 7")})));
    EXPECT_FALSE(lookback.covers(Lookback(std::array{compiled("count(land) > 7")})));
    EXPECT_FALSE(Lookback().covers(lookback));
}

TEST(Lookback, CountsThatDifferInTheirLimitAreEachRight) {
    std::vector<Expression> expressions;
    for (const std::string subject : {"z", "x", "z / x", "z / y", "z - start(z)", "1 + onground"}) {
        for (const std::string relation : {"<", "<=", ">", ">=", "==", "!="}) {
            for (const std::string limit : {"-1", "0.1", "20", "25", "gap / 8", "50", "1 / 0"}) {
                const std::string comparison = std::string(subject).append(relation).append(limit);
                for (const std::string form : {"count({})", "count(({}))", "count(-({}))", "count(not {})",
                                               "count({} or jump)", "count(({}) < 1)", "count(land + ({}))"})
                    expressions.push_back(compiled(std::string(form).replace(form.find("{}"), 2, comparison)));
            }
        }
    }
    for (std::size_t rows_before = 1; rows_before <= jump_rows.size(); ++rows_before) {
        Lookback lookback(expressions);
        for (const Frame& row : std::span(jump_rows).first(rows_before)) lookback.observe(row);
        for (const Expression& expression : expressions) {
            Evaluator evaluator = lookback.caught_up(expression);
            for (const Frame& row : std::span(jump_rows).subspan(rows_before)) evaluator.observe(row);
            ASSERT_EQ(evaluator.cell(jump_rows.back()), value_of(expression.text())) << expression.text();
        }
    }
    EXPECT_FALSE(Lookback(expressions).covers(Lookback(std::array{compiled("count(z > 21)")})));
    EXPECT_TRUE(Lookback(expressions).covers(Lookback(std::array{compiled("count(z > 20)")})));
}

TEST(Expression, AFaultIsShownWithACaret) {
    EXPECT_EQ(fault_in("z + sped > 3"), "unknown name 'sped'; did you mean 'speed'?\n  z + sped > 3\n      ^");
    EXPECT_EQ(fault_in("(z + 1"), "expected ')', found the end\n  (z + 1\n        ^");
}

TEST(Expression, CommonSlipsAreNamed) {
    const std::pair<std::string, std::string> slips[]{
        {"z = 1", "compare with '=='"},
        {"land && jump", "write 'and'"},
        {"0 < z < 5", "do not chain"},
        {"ground + 1", "text can only be compared"},
        {"max(z, 1, 2)", "max takes one or two arguments"},
        {"max(min(z))", "only start()"},
        {"ground == 'far", "never closed"},
        {std::string(100, '(') + "1" + std::string(100, ')'), "limit of 64"},
    };
    for (const auto& [text, words] : slips) EXPECT_NE(fault_in(text).find(words), std::string::npos) << fault_in(text);
}

}  // namespace
}  // namespace pmsim::test
