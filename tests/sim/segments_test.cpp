#include <gtest/gtest.h>

#include "support/scenarios.hpp"

namespace pmsim::test {
namespace {

std::vector<double> column_of(const std::string& keys, std::string_view name) {
    const Scenario scenario = scenario_from("{" + keys + "}");
    std::vector<double> values;
    for (const Frame& row : rows_of(scenario)) values.push_back(find_column(*scenario.columns, name)->number(row));
    values.erase(values.begin());
    return values;
}

using Numbers = std::vector<double>;

TEST(Segments, TheCarryMixesWholeMillisecondsAndTruncationLosesTheRest) {
    const std::string frames = R"("fps_max": 300, "usercmds": [{"frames": 6}])";
    EXPECT_EQ(column_of(frames, "msec"), (Numbers{3, 3, 4, 3, 3, 4}));
    EXPECT_EQ(column_of(frames + R"(, "msec_rounding": "truncate")", "msec"), Numbers(6, 3));
    EXPECT_DOUBLE_EQ(column_of(frames, "time").back(), 0.02);
}

TEST(Segments, RoundingOfSecondsDoesNotAddUp) {
    EXPECT_EQ(column_of(R"("usercmds": [{"repeat": 100, "usercmds": [{"seconds": 0.014}]}])", "frame").size(), 140U);
}

TEST(Segments, TheViewIsHeldAndIsSetEvenByASegmentWithNoFrames) {
    EXPECT_EQ(column_of(R"("player": {"yaw": 5},
                           "usercmds": [{}, {"frames": 0, "yaw": 40}, {"frames": 2, "yaw_step": 1.5}, {}])",
                        "yaw"),
              (Numbers{5, 41.5, 43, 43}));
}

TEST(Segments, OppositeKeysCancel) {
    const std::string keys = R"("usercmds": [{"keys": ["forward", "back", "moveleft"]}])";
    EXPECT_EQ(column_of(keys, "forwardmove"), Numbers{0});
    EXPECT_EQ(column_of(keys, "sidemove"), Numbers{-400});
}

TEST(Segments, LaterSegmentsCountTheirTimeFromAnUntil) {
    EXPECT_EQ(
        column_of(R"("usercmds": [{"until": "frame == 2", "seconds": 9, "upmove": 1}, {"seconds": 0.03}])", "upmove"),
        (Numbers{1, 1, 0, 0, 0}));
}

TEST(Segments, ABoostActsOnceBeforeTheFirstFrame) {
    EXPECT_EQ(column_of(R"("usercmds": [{}, {"frames": 2, "boost": [50, 0, 0]}])", "vx"), (Numbers{0, 50, 50}));
}

TEST(Segments, NestedRepeatsMultiply) {
    EXPECT_EQ(column_of(R"("usercmds": [{"repeat": 2, "usercmds": [
                               {"upmove": 1}, {"repeat": 2, "usercmds": [{}]}, {"repeat": 0, "usercmds": [{}]}]}])",
                        "upmove"),
              (Numbers{1, 0, 0, 1, 0, 0}));
}

}  // namespace
}  // namespace pmsim::test
