#include "pmsim/sim/run.hpp"

#include <gtest/gtest.h>

#include "support/scenarios.hpp"

namespace pmsim::test {
namespace {

TEST(Loop, StopEndsTheRunAfterTheFirstFrameInWhichItHolds) {
    const Scenario scenario = scenario_from(R"({"usercmds": [{"frames": 99}], "stop": "vz < -20"})");
    EXPECT_EQ(rows_of(scenario).back().number, 3U);
}

TEST(Loop, FunctionsOverTheRunSeeTheCallersCommandsToo) {
    for (const char* text : {R"x({"usercmds": [{"frames": 99}], "stop": "count(vz < 0) == 5"})x",
                             R"x({"usercmds": [{"frames": 99, "until": "count(vz < 0) == 5"}]})x"}) {
        pmsim::Run run(scenario_from(text));
        for (int i = 0; i < 3; ++i) run.play({.msec = 10});
        while (run.advance()) {
        }
        EXPECT_EQ(run.frame().number, 5U) << text;
    }
}

TEST(Loop, TimeDoesNotDrift) {
    EXPECT_EQ(rows_of(scenario_from(R"({"usercmds": [{"frames": 3000}]})")).back().time, 30);
}

TEST(Loop, ASnapshotHoldsItsOwnSpentFields) {
    const Scenario scenario = scenario_from(R"({
        "pushfields": [{"mins": [-99, -99, -99], "maxs": [99, 99, 99], "velocity": [70, 0, 0], "once": true}],
        "usercmds": [{"frames": 5}]})");
    pmsim::Run run(scenario);
    pmsim::Run snapshot = run;
    while (run.advance()) EXPECT_EQ(run.frame().velocity.x, 70);
    ASSERT_TRUE(snapshot.advance());
    EXPECT_EQ(snapshot.frame().velocity.x, 70);
}

TEST(Loop, AStateThatIsNoLongerFiniteIsAnErrorThatNamesTheFrame) {
    pmsim::Run run(scenario_from(R"({"usercmds": []})"));
    const Effects blast{.boost = Vec3{std::numeric_limits<float>::quiet_NaN(), 0, 0}};
    run.play({.msec = 10});
    EXPECT_EQ(error_from([&] { run.play({.msec = 10, .effects = &blast}); }),
              "frame 2: the player's state is no longer finite");
}

}  // namespace
}  // namespace pmsim::test
