#include "sweep/grid/grid.hpp"

#include <gmock/gmock.h>

#include "support/scenarios.hpp"

namespace pmsim {
namespace {

using test::error_from;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> values_of(std::string_view list) {
    const Axis axis("x", list);
    std::vector<std::string> values;
    values.reserve(axis.size());
    for (std::uint64_t i = 0; i < axis.size(); ++i) values.push_back(axis.value(i));
    return values;
}

TEST(Axis, CountsInExactDecimals) {
    EXPECT_THAT(values_of("0:0.3:0.1"), ElementsAre("0", "0.1", "0.2", "0.3"));
    EXPECT_THAT(values_of("-0.02:0.025:0.02"), ElementsAre("-0.02", "0", "0.02"));
    EXPECT_THAT(values_of("1e2:3E+2:100.00"), ElementsAre("100", "200", "300"));
    EXPECT_THAT(values_of("+.5 : 1. : 25e-2"), ElementsAre("0.5", "0.75", "1"));
    EXPECT_THAT(values_of("7:7:-1"), ElementsAre("7"));
    EXPECT_THAT(values_of("100:75:-10"), ElementsAre("100", "90", "80"));
}

TEST(Axis, NeverUnrollsARange) {
    const Axis axis("x", "0.000000001:1:0.000000001");
    EXPECT_EQ(axis.size(), 1'000'000'000);
    EXPECT_EQ(axis.value(299'999'999), "0.3");
    EXPECT_EQ(axis.value(999'999'999), "1");
}

TEST(Axis, MixesValuesAndRanges) {
    EXPECT_THAT(values_of("20, 60,100:300:100,cs16"), ElementsAre("20", "60", "100", "200", "300", "cs16"));
}

TEST(Axis, KeepsCommasAndColonsWithinAValue) {
    EXPECT_THAT(values_of(R"x([1,2,3],{"a":1,"b":2},"x,\",y",hypot(a, b),C:\maps\a.bsp)x"),
                ElementsAre("[1,2,3]", R"({"a":1,"b":2})", R"("x,\",y")", "hypot(a, b)", R"(C:\maps\a.bsp)"));
}

TEST(Axis, RefusesBadLists) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "expected values"},      {"1,,2", "expected values"},   {"1:2", "three numbers"},
        {"1:2:3:4", "three numbers"}, {"1:x:1", "three numbers"},    {"1:inf:1", "three numbers"},
        {"1:2:0", "leads from"},      {"2:1:1", "leads from"},       {"1:2:-1", "leads from"},
        {"[1,2", "left open"},        {"0:1e30:1e-30", "18 digits"}, {"0:1e9:1", "1000000000 combinations"},
    };
    for (const auto& entry : cases) EXPECT_THAT(error_from([&] { Axis("x", entry.first); }), HasSubstr(entry.second));
}

TEST(Grid, ChangesItsLastAxisFastest) {
    const Grid grid({{"a", "1,2"}, {"b", "x,y,z"}});
    EXPECT_EQ(grid.size(), 6);
    EXPECT_THAT(grid.values(1), ElementsAre("1", "x"));
    EXPECT_THAT(grid.values(3), ElementsAre("1", "z"));
    EXPECT_EQ(grid.label(5), "a=2, b=y");
}

TEST(Grid, RefusesAPathTwiceAndTooManyCombinations) {
    EXPECT_THAT(error_from([] { Grid({{"fps_max", "1"}, {"FPS_max", "2"}}); }), HasSubstr("varied twice"));
    EXPECT_THAT(error_from([] { Grid({{"a", "1:1e5:1"}, {"b", "0:1e4:1"}}); }), HasSubstr("past the limit"));
}

TEST(Shard, TogetherHoldEachCombinationOnce) {
    constexpr std::uint64_t total = 7;
    for (std::uint64_t count = 1; count <= 9; ++count) {
        std::vector<std::uint64_t> all;
        for (std::uint64_t number = 1; number <= count; ++number) {
            const Shard shard{number, count};
            for (std::uint64_t i = 0; i < shard.size(total); ++i) all.push_back(shard.combination(i));
        }
        EXPECT_THAT(all, testing::UnorderedElementsAre(1, 2, 3, 4, 5, 6, 7));
    }
    EXPECT_EQ(parse_shard("2/4").combination(2), 10);
    for (const char* text : {"0/4", "5/4", "1", "1/0", "1.5/2", "-1/2", "1/2/3", "a/b"})
        EXPECT_THAT(error_from([&] { parse_shard(text); }), HasSubstr("expected I/N")) << text;
}

}  // namespace
}  // namespace pmsim
