#include "input/list_input.hpp"

#include <gtest/gtest.h>

#include "pmsim/sim/run.hpp"

#include "input/playing.hpp"

namespace pmsim::test {
namespace {

ListInput& list_of(Run& run) { return dynamic_cast<ListInput&>(run.input()); }

/// Plays `first` for a while, goes on with `second`, and expects the rows that `second` gives by itself.
void expect_seamless_switch(const Scenario& first, const Scenario& second, std::uint64_t frame) {
    pmsim::Run run(first);
    std::vector<Frame> rows{run.frame()};
    while (run.frame().number < frame && run.advance()) rows.push_back(run.frame());
    pmsim::Run snapshot = run;
    ASSERT_TRUE(list_of(snapshot).continue_with(*second.input, snapshot.controls()));
    while (snapshot.advance()) rows.push_back(snapshot.frame());
    EXPECT_TRUE(course_of(rows) == course_of(rows_of(second))) << frame;
}

TEST(ListInput, SegmentsGoOnWithAnotherPlan) {
    const std::string start = R"([{"repeat": 2, "usercmds": [{"seconds": 0.105, "keys": ["forward"]}]},)";
    const std::string hops = R"("strafe": {"dir": {"yaw": 30}, "view": "velocity_lock"}, "auto": ["ducktap_0ms"]},)";
    const std::string end =
        R"({"until": "count(land) > 2", "seconds": 2, "strafe": {"dir": "left"}, "auto": ["jump"]}])";
    const Scenario first = on_floor(start + R"({"seconds": 0.3, )" + hops + end);
    const Scenario second = on_floor(start + R"({"seconds": 0.444, )" + hops + R"({"seconds": 0.126},)" + end);
    for (const std::uint64_t frame : {0, 15, 21, 45}) expect_seamless_switch(first, second, frame);
}

TEST(ListInput, TheSegmentUnderWayMayLoseItsUntil) {
    expect_seamless_switch(on_floor(R"([{"until": "frame == 9", "frames": 20, "keys": ["forward"]}, {}])"),
                           on_floor(R"([{"frames": 15, "keys": ["forward"]}, {}])"), 5);
}

TEST(ListInput, AScriptGoesOnWithAnotherPlan) {
    const std::string start = "pitch_override 1 2 3 4 5 6 7 8\ns03-j-----|------|------|0.0025|0|-|";
    const Scenario first = playing(plan_of(start + "5|sv_gravity 100\n"));
    const Scenario second = playing(plan_of(start + "6|sv_gravity 100\ns01-------|------|------|0.01|-|-|20\n"));
    for (const std::uint64_t frame : {0, 1, 5}) expect_seamless_switch(first, second, frame);
}

/// Ends the first entry of `lasting` after 7 frames, and expects the rows of `shorter`, whose first has only those.
void expect_early_end(const Scenario& lasting, const Scenario& shorter) {
    pmsim::Run run(lasting);
    std::vector<Frame> rows{run.frame()};
    while (run.advance()) {
        rows.push_back(run.frame());
        if (run.frame().number == 7) list_of(run).end_entry(run.controls());
    }
    EXPECT_TRUE(course_of(rows) == course_of(rows_of(shorter)));
}

TEST(ListInput, AnEntryThatIsEndedEarlyPlaysAsAShorterOne) {
    const auto segments = [](const std::string& frames) {
        return on_floor(R"([{"keys": ["forward"], "msec": 7, "frames": )" + frames + R"(}, {"seconds": 0.2}])",
                        {{"fps_max", "72"}});
    };
    expect_early_end(segments("30"), segments("7"));
    const auto script = [](const std::string& frames) {
        return playing(
            plan_of("s03-------|------|------|0.01|0|-|" + frames + "\ns01-------|------|------|0.01|-|-|9\n"));
    };
    expect_early_end(script("30"), script("7"));
}

TEST(ListInput, TellsWhichEntryMadeEachFrame) {
    pmsim::Run run(on_floor(R"([{"frames": 2}, {"until": "max(frame) == 5", "frames": 9}, {"frames": 1}])"));
    std::vector<std::array<std::uint64_t, 2>> places;
    while (run.advance()) places.push_back({list_of(run).entries_read(), list_of(run).frames_into_entry()});
    EXPECT_EQ(places, (decltype(places){{1, 1}, {1, 2}, {2, 1}, {2, 2}, {2, 3}, {3, 1}}));
}

TEST(ListInput, TacticsMayFollowAPlanThatHadNone) {
    const std::string start =
        R"([{"frames": 9, "keys": ["forward"]}, {"keys": ["forward", "jump"], "boost": [0, 90, 0]})";
    const std::string strafe =
        R"(, {"frames": 80, "strafe": {"dir": "left", "view": "velocity_avg"}, "auto": ["jump"]}])";
    expect_seamless_switch(on_floor(start + "]"), on_floor(start + strafe), 10);
}

TEST(ListInput, DeclinesAPlanThatNeedsHistoryItLacks) {
    pmsim::Run run(on_floor("[{}]"));
    run.advance();
    const Scenario looking_back = on_floor(R"([{}, {"frames": 5, "until": "max(z) > 50"}])");
    EXPECT_FALSE(list_of(run).continue_with(*looking_back.input, run.controls()));
}

}  // namespace
}  // namespace pmsim::test
