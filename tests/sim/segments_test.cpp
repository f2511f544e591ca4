#include <gtest/gtest.h>

#include "pmsim/sim/run.hpp"

#include "input/input.hpp"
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

TEST(Segments, APressOrAPushShorterThanAFrameLastsOneAndTheTimelineMakesUpForIt) {
    const auto upmoves = [](const std::string& keys) {
        return column_of(R"("fps_max": 20, "usercmds": [{"upmove": 1, )" + keys + R"(}, {"seconds": 0.1}])", "upmove");
    };
    for (const std::string keys :
         {R"("keys": ["jump"])", R"("buttons": ["duck"])", R"("boost": [0, 0, 9])", R"("auto": ["jump"])"})
        EXPECT_EQ(upmoves(R"("seconds": 0.01, )" + keys), (Numbers{1, 0})) << keys;
    EXPECT_EQ(upmoves(R"("seconds": 0.01)"), (Numbers{0, 0}));
    EXPECT_EQ(upmoves(R"("seconds": 0, "keys": ["jump"])"), (Numbers{0, 0}));
}

TEST(Segments, AnUntilSeesTheRowsOfEarlierSegments) {
    EXPECT_EQ(
        column_of(
            R"("usercmds": [{"frames": 2, "upmove": 1}, {"until": "count(upmove > 0) == 3", "frames": 9, "upmove": 2},
                                        {"until": "count(upmove > 0) == 5", "frames": 9, "upmove": 3}])",
            "upmove"),
        (Numbers{1, 1, 2, 3, 3}));
}

TEST(Segments, AnUntilThatMeetsItsCapIsCountedAndPlaced) {
    const Scenario scenario = scenario_from(R"({"usercmds": [{"until": "frame == 2", "frames": 2},
        {"repeat": 3, "usercmds": [{}, {"until": "land", "frames": 2}]}]})");
    pmsim::Run run(scenario);
    while (run.advance()) {
    }
    EXPECT_EQ(run.frame().timeouts.count, 3);
    EXPECT_EQ(scenario.input->place_of(run.frame().timeouts.last_entry), "usercmds.1.usercmds.1");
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
