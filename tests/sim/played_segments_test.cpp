#include <limits>
#include <span>
#include <tuple>

#include <gmock/gmock.h>

#include "input/playing.hpp"
#include "input/segment_plan.hpp"
#include "sim/examples.hpp"

namespace pmsim::test {
namespace {

void run_out(pmsim::Run& run) {
    while (run.advance()) {
    }
}

/// None for input that is not just a list of segments, each of which could be played without the run's history.
std::vector<SegmentStep> plain_segments_of(const Scenario& scenario) {
    const auto* plan = dynamic_cast<const SegmentPlan*>(scenario.input.get());
    const bool is_plain = plan != nullptr && plan->depth() == 0 && Lookback().covers(plan->lookback());
    return is_plain ? plan->steps() : std::vector<SegmentStep>{};
}

/// The scenario keeps the first `kept` of the segments, and the caller plays the others.
std::vector<RowBits> rows_when_handed_over(Scenario scenario, const std::vector<SegmentStep>& segments,
                                           std::size_t kept) {
    scenario.input = std::make_shared<SegmentPlan>(
        std::vector(segments.begin(), segments.begin() + static_cast<std::ptrdiff_t>(kept)));
    std::vector<RowBits> rows;
    // A scenario counts a timeout only when it is asked for the next row, so only the totals are compared.
    const auto keep = [&](Frame row) {
        row.timeouts = {};
        rows.emplace_back(*scenario.columns, row);
    };
    pmsim::Run run(scenario);
    while (run.advance()) keep(run.frame());
    for (const SegmentStep& step : std::span(segments).subspan(kept)) run.play(std::get<Segment>(step), keep);
    rows.emplace_back(*scenario.columns, run.frame());
    return rows;
}

void expect_same_wherever_handed_over(const Scenario& scenario) {
    const std::vector<SegmentStep> segments = plain_segments_of(scenario);
    const std::vector<RowBits> whole = rows_when_handed_over(scenario, segments, segments.size());
    for (std::size_t kept = 0; kept < segments.size(); ++kept)
        EXPECT_TRUE(rows_when_handed_over(scenario, segments, kept) == whole)
            << scenario.description << " after " << kept;
}

TEST(PlayedSegments, GiveTheBitsThatTheyGiveInTheScenario) {
    std::size_t compared = 0;
    for (const auto& file : scenarios_under({"scenarios"})) {
        const Scenario scenario = load_scenario(file);
        const std::size_t count = plain_segments_of(scenario).size();
        if (count < 2 || count > 4 || rows_of(scenario).size() > 300) continue;
        expect_same_wherever_handed_over(scenario);
        ++compared;
    }
    EXPECT_GT(compared, 20U);
}

TEST(PlayedSegments, ShareTheCarryTheTimelineTheViewAndThePilot) {
    const std::string segments = R"([{"seconds": 0.11, "keys": ["forward"], "yaw": 20, "yaw_step": 1},
        {"frames": 0, "pitch": 12}, {"keys": ["forward", "jump"], "boost": [0, 90, 0]},
        {"seconds": 0.52, "strafe": {"dir": "left" STYLE}, "auto": ["jump"]}, {"seconds": 0.02, "until": "z > 999"},
        {"seconds": 2, "until": "land"}, {"seconds": 0.105, "keys": ["back"]}])";
    for (const std::string engine : {"goldsrc", "cs16", "source"}) {
        std::string text = segments;
        text.replace(text.find("STYLE"), 5, engine == "source" ? "" : R"(, "view": "velocity_avg")");
        expect_same_wherever_handed_over(on_floor(text, {{"engine", engine}, {"frametime", "0.0137"}}));
    }
}

TEST(PlayedSegments, GoOnFromAScriptsViewAndItsFractionOfAMillisecond) {
    pmsim::Run run(playing(plan_of("----------|------|------|0.0025|90|-|1\n"), {{"fps_max", "375"}}));
    run_out(run);
    run.play(Segment{});
    EXPECT_EQ(run.frame().view.yaw, 90);
    EXPECT_EQ(run.frame().msec, 3);
}

TEST(PlayedSegments, GoOnFromTheViewOfKeyEvents) {
    pmsim::Run run(scenario_from(R"({"inputs": [{"time": 0, "key": "maxis_x", "value": 300}], "duration": 0.01})"));
    run_out(run);
    const float yaw = run.frame().view.yaw;
    ASSERT_NE(run.frame().actions, "");
    run.play(Segment{});
    EXPECT_EQ(run.frame().actions, "");
    EXPECT_NE(yaw, 0);
    EXPECT_EQ(run.frame().view.yaw, yaw);
}

TEST(PlayedSegments, DropWhatIsLeftOfTheInput) {
    pmsim::Run run(on_floor(R"([{"seconds": 1}, {"frames": 5}])"));
    run.advance();
    run.play(Segment{.seconds = 0.1});
    EXPECT_EQ(run.frame().number, 11U);
    EXPECT_FALSE(run.advance());
}

TEST(PlayedSegments, LetASegmentThatIsOnItsLastFrameEndAsItWouldHave) {
    for (const auto& [until, last_frame, timeouts] : {std::tuple{"frame == 2", 4U, 0U}, {"frame == 9", 3U, 1U}}) {
        pmsim::Run run(on_floor(R"([{"seconds": 0.016, "until": ")" + std::string(until) + "\"}]"));
        run.advance();
        run.advance();
        run.play(Segment{.seconds = 0.016});
        EXPECT_EQ(run.frame().number, last_frame) << until;
        EXPECT_EQ(run.frame().timeouts.count, timeouts) << until;
    }
}

TEST(PlayedSegments, ASnapshotOfTheLastRowKeepsTheTimeline) {
    pmsim::Run run(on_floor("[]"));
    Snapshot snapshot;
    run.play(Segment{.seconds = 0.014}, [&](const Frame&) { run.save(snapshot); });
    run.restore(snapshot);
    run.play(Segment{.seconds = 0.014});
    EXPECT_EQ(run.frame().number, 3U);
}

TEST(PlayedSegments, EndWhereStopHolds) {
    pmsim::Run run(on_floor("[]", {{"stop", "frame == 3"}}));
    run.play(Segment{.frames = 9});
    run.play(Segment{});
    EXPECT_EQ(run.frame().number, 3U);
}

TEST(PlayedSegments, OneThatCannotBePlayedIsRefusedAndChangesNothing) {
    const Scenario scenario = on_floor(R"([{"frames": 2}])", {{"engine", "idtech4"}});
    pmsim::Run run(scenario);
    const auto fault_in = [&](const Segment& segment) { return error_from([&] { run.play(segment); }); };
    EXPECT_EQ(fault_in({.msec = 5}), "segment: expected no msec in idtech4");
    EXPECT_THAT(fault_in({.seconds = -1}), testing::StartsWith("segment: expected seconds from 0"));
    EXPECT_THAT(fault_in({.yaw = std::numeric_limits<float>::quiet_NaN()}), testing::HasSubstr("moves and angles"));
    EXPECT_THAT(fault_in({.frames = limits::frames + 1}), testing::HasSubstr("past the limit"));
    EXPECT_THAT(fault_in({.tactics = std::make_shared<Tactics>()}), testing::HasSubstr("no strafing"));
    EXPECT_THAT(fault_in({.until = compile_for(scenario, "count(jump) > 1")}),
                testing::HasSubstr("the last row alone"));
    run_out(run);
    EXPECT_EQ(run.frame().number, 2U);
}

TEST(PlayedSegments, AScenarioNeedsNoInputOfItsOwn) {
    pmsim::Run run(scenario_from("{}"));
    EXPECT_FALSE(run.advance());
    run.play(Segment{.frames = 10});
    EXPECT_EQ(run.frame().velocity.z, -80);
}

}  // namespace

}  // namespace pmsim::test
