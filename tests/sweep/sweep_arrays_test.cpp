#include "sweep/runner/sweep_arrays.hpp"

#include <gmock/gmock.h>

#include "support/scenarios.hpp"

namespace pmsim::test {
namespace {

using testing::ElementsAre;

const ScenarioSource& falling() {
    static const ScenarioSource source("test.json", R"({"usercmds": [{"seconds": 0.1}]})", {});
    return source;
}

TEST(SweepArrays, HaveTheNarrowestKindThatHoldsEachColumn) {
    const std::array lists{Override{"fps_max", "50,100"}, Override{"cvars.sv_gravity", "0.5"}};
    const auto [table, warnings] = sweep_arrays(falling(), lists, "fps_max,cvars.sv_gravity,frames,vx,error", 2);
    EXPECT_THAT(std::get<std::vector<std::int64_t>>(table[0].values), ElementsAre(50, 100));
    EXPECT_THAT(std::get<std::vector<double>>(table[1].values), ElementsAre(0.5, 0.5));
    EXPECT_THAT(std::get<std::vector<std::int64_t>>(table[2].values), ElementsAre(5, 10));
    EXPECT_THAT(std::get<std::vector<float>>(table[3].values), ElementsAre(0, 0));
    EXPECT_THAT(std::get<TextArray>(table[4].values).codes(), ElementsAre(0, 0));
    EXPECT_THAT(warnings, testing::IsEmpty());
}

TEST(SweepArrays, KeepTheRowOfBadInputAndSaySo) {
    const auto [table, warnings] = sweep_arrays(falling(), std::array{Override{"fps_max", "-1,100"}}, "frames", 1);
    EXPECT_THAT(std::get<std::vector<double>>(table[0].values), ElementsAre(testing::IsNan(), 10));
    EXPECT_THAT(warnings, ElementsAre(testing::HasSubstr("at fps_max=-1"), testing::HasSubstr("bad input in 1 of 2")));
}

TEST(SweepArrays, AreRefusedPastALimitAndEndWhenInterrupted) {
    const std::array lists{Override{"player.yaw", "1:10000000:1"}};
    EXPECT_THAT(error_from([&] { sweep_arrays(falling(), lists, "", 1); }), testing::HasSubstr("100000000 cells"));
    EXPECT_THROW(sweep_arrays(falling(), lists, "x", 2, [] { throw std::range_error("now"); }), std::range_error);
}

}  // namespace
}  // namespace pmsim::test
