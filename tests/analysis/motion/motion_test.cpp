#include "analysis/motion/motion.hpp"

#include <cmath>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "pmsim/formats/scenario_source.hpp"

#include "analysis/diff/trace_source.hpp"
#include "analysis/jumps/jumps.hpp"
#include "support/jump_workspace.hpp"
#include "support/recording_builder.hpp"

namespace pmsim::test {
namespace {

template <class Source>
std::vector<Jump> jumps_found_in(Source&& source) {
    std::vector<Jump> jumps;
    find_jumps(source, [&](const Jump& jump) { jumps.push_back(jump); });
    return jumps;
}

Motion motion_of(Scenario scenario, std::string_view columns, const std::vector<Override>& settings = {}) {
    scenario.columns = std::make_shared<const Columns>(choose_columns(*scenario.columns, columns));
    return {TableReader(trace_bytes(scenario), "trace"), settings, {}, Motion::Velocities::of_step};
}

void expect_same_jumps(const std::vector<Jump>& found, const std::vector<Jump>& truth, double tolerance) {
    ASSERT_EQ(found.size(), truth.size());
    ASSERT_FALSE(truth.empty());
    for (std::size_t i = 0; i < truth.size(); ++i) {
        EXPECT_EQ(found[i].frame, truth[i].frame);
        EXPECT_EQ(found[i].type, truth[i].type) << i;
        EXPECT_EQ(found[i].result, truth[i].result) << i;
        EXPECT_EQ(found[i].air_frames, truth[i].air_frames) << i;
        EXPECT_NEAR(found[i].distance.value_or(0), truth[i].distance.value_or(0), tolerance) << i;
        EXPECT_NEAR(found[i].prespeed, truth[i].prespeed, tolerance) << i;
    }
}

Scenario hopping(const std::vector<Override>& settings) {
    return ScenarioSource(source_path("scenarios/bunnyhop.json"), settings).build();
}

TEST(OutsideMotion, AWholeTraceGivesTheRunsOwnJumps) {
    for (const char* engine : {"goldsrc", "cs16", "tf2", "hl2"}) {
        const Scenario scenario = hopping({{"engine", engine}});
        const std::vector<Jump> found = jumps_found_in(motion_of(scenario, "", {{"engine", engine}}));
        expect_same_jumps(found, jumps_found_in(scenario), scenario.engine->has(Feature::timed_commands) ? 0 : 4);
        EXPECT_TRUE(found.front().knows_strafes);
    }
}

TEST(OutsideMotion, PositionsAloneGiveNearlyTheSame) {
    for (const char* rate : {"20", "50", "100", "250"}) {
        const Scenario scenario = hopping({{"fps_max", rate}});
        const std::vector<Jump> found = jumps_found_in(motion_of(scenario, "time,x,y,z"));
        SCOPED_TRACE(rate);
        expect_same_jumps(found, jumps_found_in(scenario), 0.1);
        EXPECT_FALSE(found.front().knows_strafes);
    }
}

TEST(OutsideMotion, PositionsAloneTellJumpsFromStairsTapsAndTucks) {
    for (const std::string name : {"stairs", "ducktap"}) {
        const Scenario scenario = load_scenario(source_path("scenarios/" + name + ".json"));
        EXPECT_EQ(jumps_found_in(motion_of(scenario, "time,x,y,z")).size(), 0U) << name;
    }
    const Scenario light = load_scenario(source_path("scenarios/low_gravity.json"));
    expect_same_jumps(jumps_found_in(motion_of(light, "time,x,y,z")), jumps_found_in(light), 0.1);
    const Scenario tucking = hopping({{"engine", "hl2"}, {"usercmds", R"([{"frames": 20, "keys": ["forward"]},
        {"keys": ["jump"]}, {"seconds": 1}])"}});
    const std::vector<Jump> found = jumps_found_in(motion_of(tucking, "time,x,y,z", {{"engine", "hl2"}}));
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found[0].frame, 21U);
    EXPECT_NEAR(static_cast<double>(found[0].air_frames), static_cast<double>(jumps_found_in(tucking)[0].air_frames),
                1);
}

TEST(OutsideMotion, WhatWouldBeMisreadIsRefused) {
    // Its frames last 13 or 14 ms, and its times are evenly spaced.
    const Scenario uneven = hopping({{"fps_max", "72"}});
    EXPECT_THAT(error_from([&] { jumps_found_in(motion_of(uneven, "time,x,y,z")); }), testing::HasSubstr("too uneven"));
    EXPECT_EQ(jumps_found_in(motion_of(uneven, "time,x,y,z,onground")).size(), jumps_found_in(uneven).size());
    const Scenario tucking = hopping({{"engine", "source"}, {"usercmds", R"([{}, {"frames": 9, "keys": ["jump"]},
        {"seconds": 1, "keys": ["duck"]}])"}});
    EXPECT_THAT(error_from([&] { jumps_found_in(motion_of(tucking, "")); }), testing::HasSubstr("--set engine"));
}

TEST(OutsideMotion, ADemoGivesItsTypesAndStrafes) {
    const Scenario scenario = ScenarioSource("tap.json", jump_with(), {{"usercmds", R"([
        {"frames": 20, "keys": ["forward"]}, {"keys": ["duck"]}, {"until": "land", "seconds": 1}, {"keys": ["jump"]},
        {"frames": 20, "keys": ["moveleft"], "yaw_step": 1}, {"until": "land", "seconds": 1, "keys": ["moveright", "duck"], "yaw_step": -1},
        {"keys": ["jump"]}, {"seconds": 1}])"}})
                                  .build();
    const std::vector<Jump> found =
        jumps_found_in(Motion(parse_recording(DemoBuilder(scenario).bytes(), "a.dem"), "a.dem", {}));
    expect_same_jumps(found, jumps_found_in(scenario), 0.3);
    EXPECT_EQ(found.front().type, Jump::Type::count_jump);
    EXPECT_EQ(found.front().strafes.size(), 2);
}

TEST(OutsideMotion, ALeapIsATeleport) {
    Motion motion(TableReader(bytes_of("time,x,y,z\n5,0,0,0\n5.1,30,0,0\n5.2,900,0,0\n5.3,930,0,0\n"), "trace"), {}, {},
                  Motion::Velocities::at_row);
    std::vector<bool> teleports;
    while (const Frame* row = motion.next()) {
        teleports.push_back(row->events.has(Event::teleport));
        EXPECT_NEAR(row->velocity.x, 300, 0.01);
    }
    EXPECT_THAT(teleports, testing::ElementsAre(false, false, true, false));
}

TEST(SourceJumps, HaveTheGamesOwnWidthAndNoHeightFromDucking) {
    for (const auto& [engine, width] : {std::pair{"css", 32}, {"tf2", 48}, {"hl2", 32}}) {
        const auto jump = [&, name = engine](const std::string& keys) {
            const std::string input =
                R"([{"frames": 3}, {"keys": ["jump"]}, {"frames": 3}, {"seconds": 1, "keys": )" + keys + "}]";
            return jumps_found_in(
                       ScenarioSource("a.json", jump_with(), {{"engine", name}, {"usercmds", input}}).build())
                .at(0);
        };
        EXPECT_EQ(jump("[]").distance, width) << engine;
        EXPECT_NEAR(jump("[]").rise.value_or(9), 0, 0.001) << engine;
        EXPECT_NEAR(jump(R"(["duck"])").height, jump("[]").height, 0.01) << engine;
    }
}

TEST(RealDemo, HasOneLongJump) {
    const auto demo = external_path("recordings/basic.dem");
    if (!demo) GTEST_SKIP() << "the external data has no recordings/basic.dem";
    const std::vector<Jump> jumps = jumps_found_in(Motion(parse_recording(contents_of(*demo), *demo), "basic.dem", {}));
    ASSERT_EQ(jumps.size(), 1);
    EXPECT_NEAR(jumps[0].height, 45, 0.01);
    EXPECT_EQ(jumps[0].air_frames, 67);
}

class MotionCommands : public JumpWorkspace {
protected:
    MotionCommands() { write("hop.json", contents_of(source_path("scenarios/bunnyhop.json"))); }
};

TEST_F(MotionCommands, SayInOneLineWhatIsMissing) {
    const Outcome outcome = shell("pmsim run hop.json --columns time,x,y,z | pmsim jumps - --format jsonl");
    EXPECT_THAT(outcome.out, HasSubstr(R"("edge": null, "block": null, "strafes": null)"));
    EXPECT_THAT(outcome.err, testing::MatchesRegex("[^\n]*velocity[^\n]*strafes is empty[^\n]*\n"));
    EXPECT_TRUE(
        is_refused(shell("pmsim run hop.json --columns time,x,y,z | pmsim jumps - --strafes"), {"forwardmove"}));
    EXPECT_TRUE(is_refused(shell("pmsim run hop.json --columns frame,x,y,z | pmsim jumps -"), {"--set frametime"}));
    EXPECT_TRUE(is_refused(shell("pmsim run hop.json --columns time,x,y | pmsim observe -"), {"time,x,y,z"}));
    EXPECT_TRUE(
        is_refused(shell(R"(printf 'time,x,y,z\n1,0,0,0\n0,0,0,0\n' | pmsim observe -)"), {"line 3", "goes back"}));
}

TEST_F(MotionCommands, JumpsVaryAScenario) {
    EXPECT_EQ(out("pmsim jumps jump.json --set usercmds.1.frames=99 --vary cvars.sv_gravity=800,1600 | cut -d, -f1,13"),
              "cvars.sv_gravity,air_frames\n800,67\n1600,33\n");
}

TEST_F(MotionCommands, AnObservedTraceGivesTheRunsOwnFigures) {
    const std::string figures = " --summary --method quake2,hermite,second+sync | cut -d, -f1-12,14-";
    EXPECT_EQ(out("pmsim run hop.json | pmsim observe -" + figures), out("pmsim observe hop.json" + figures));
    EXPECT_THAT(out("pmsim run hop.json --columns time,x,y,z | pmsim observe - --summary --format jsonl"),
                AllOf(HasSubstr(R"("mean_yaw_error": null)"), HasSubstr(R"("penetration_time": null)")));
}

TEST_F(MotionCommands, HermiteDrawsAFallLateButTrue) {
    write("fall.json", R"({"player": {"origin": [0, 0, 0], "velocity": [100, 0, 0]}, "usercmds": [{"seconds": 1}],
                           "network": {"render_rate": 100, "warmup": 0.2, "methods": "buffered,hermite"}})");
    const std::string shape = "pmsim observe fall.json --summary | cut -d, -f18 | sed -n ";
    // The mean sag of a chord, g t^2 / 12, at the five frames of each.
    EXPECT_NEAR(std::stod(out(shape + "2p")), 0.16, 0.005);
    EXPECT_NEAR(std::stod(out(shape + "3p")), 0, 0.0005);
    EXPECT_EQ(out("pmsim solve fall.json --observe --vary network.snapshot_rate=10:20 --samples 2 --precision 99 "
                  "--where 'shape_error < 0.1'"),
              "from,to,method\n10,20,hermite\n");
    EXPECT_TRUE(is_refused(shell("pmsim solve fall.json --observe --vary network.loss=0:1 --where 'max_eror < 1'"),
                           {"'max_error'"}));
}

TEST_F(MotionCommands, ASweepHasTheShapeErrorLast) {
    const std::string sweep =
        "pmsim sweep hop.json --observe --set network.methods=hold,first --vary network.loss=0,0.5";
    EXPECT_THAT(out(sweep + " | head -1"),
                AllOf(HasSubstr("bytes_per_second,error,"), EndsWith("changelevel_count,shape_error\n")));
    EXPECT_EQ(out("for i in 1 2; do " + sweep + " --shard $i/2 -o $i.csv; done; pmsim merge 1.csv 2.csv"), out(sweep));
    EXPECT_EQ(out(sweep + " --columns Shape_Error,method | head -3"),
              out("pmsim observe hop.json --method hold,first --summary | awk -F, '{print $18 \",\" $1}'"));
    EXPECT_TRUE(is_refused(shell(sweep + " --columns method --shard 1/2"), {"--columns"}));
}

}  // namespace
}  // namespace pmsim::test
