#include <cstdlib>
#include <fstream>

#include <gmock/gmock.h>

#include "formats/recording/recording.hpp"
#include "scenario/writers/recorded_scenario.hpp"
#include "support/blob.hpp"
#include "support/files.hpp"
#include "support/program.hpp"
#include "support/recording_builder.hpp"
#include "support/scenarios.hpp"

namespace pmsim::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

std::string course() { return source_path("scenarios/maps/course.map").string(); }

Scenario on_course(const std::string& json) { return scenario_from(json, {{"map", course()}}); }

/// Its angles and moves are ones that the network leaves as they are.
Scenario short_play() {
    return on_course(R"({"player": {"feet": [-400, 0, 0]}, "usercmds": [
        {"frames": 3, "keys": ["forward"], "yaw": 22.5, "pitch": 45},
        {"msec": 16, "keys": ["moveleft", "jump", "use"], "upmove": 20},
        {"frames": 3, "keys": ["back", "moveright", "duck", "attack"], "yaw_step": 11.25}]})");
}

Recording import_demo(const DemoBuilder& demo, const RecordRange& range = {}) {
    Recording recording = parse_recording(demo.bytes(), "test.dem", range);
    forget_frame_lengths(recording);
    return recording;
}

std::string import_error(const std::string& bytes, const std::string& name, const RecordRange& range = {}) {
    return error_from([&] { parse_recording(bytes, name, range); });
}

std::string trace_text(const Recording& recording) {
    std::string text;
    write_recorded_trace(recording, [&](std::string_view bytes) { text += bytes; }, Format::csv);
    return text;
}

void expect_same_run(const Scenario& replay, const Scenario& original, std::size_t skipped = 0) {
    const std::vector<Frame> found = rows_of(replay);
    const std::vector<Frame> wanted = rows_of(original);
    ASSERT_EQ(found.size() + skipped, wanted.size());
    for (std::size_t i = 1; i < found.size(); ++i) {
        const auto compared = [](const Frame& row) {
            return std::tuple(row.origin, row.velocity, row.view, row.buttons, row.msec, row.upmove, row.duck_state);
        };
        ASSERT_TRUE(compared(found[i]) == compared(wanted[i + skipped])) << "frame " << i;
    }
}

TEST(ImportDemo, ReplaysTheRunThatItRecorded) {
    const Recording recording = import_demo(DemoBuilder(short_play()));
    EXPECT_THAT(recording.warnings, testing::IsEmpty());
    expect_same_run(on_course(recorded_scenario(recording, "")), short_play());
}

TEST(ImportDemo, KeepsItsViewThroughATeleport) {
    const Scenario play = on_course(R"({"player": {"feet": [550, 0, 0]}, "usercmds": [
        {"repeat": 30, "usercmds": [{"keys": ["forward"], "yaw": 22.5}]}]})");
    ASSERT_EQ(frames_with(rows_of(play), Event::teleport).size(), 1);
    expect_same_run(on_course(recorded_scenario(import_demo(DemoBuilder(play)), "")), play);
}

TEST(ImportDemo, RoundsACommandAsTheNetworkDoes) {
    DemoBuilder demo(short_play());
    put_vector(demo.records[1].fields, 240, {-0.03F, 400.003F, 0});
    put_vector(demo.records[1].fields, 252, {199.9F, -199.9F, 0.5F});
    const RecordedCommand command = import_demo(demo).steps[0].command;
    EXPECT_EQ(command.view, (View{65531 * 360.0F / 65536, 7282 * 360.0F / 65536}));
    EXPECT_EQ(command.moves, (Vec3{199, -199, 0}));
}

TEST(ImportDemo, LeavesOutPausedAndRepeatedRecordsButCountsThem) {
    DemoBuilder demo(short_play());
    demo.records.insert(demo.records.begin() + 2, 2, DemoBuilder::Record(demo.records[1]));
    put_whole(demo.records[3].fields, 76, 1);
    for (std::size_t i = 3; i < demo.records.size(); ++i) ++demo.records[i].frame;
    EXPECT_EQ(trace_text(import_demo(demo)), trace_text(import_demo(DemoBuilder(short_play()))));
    EXPECT_EQ(import_demo(demo, {1, 5}).steps.size(), 2);
    EXPECT_THAT(import_error(demo.bytes(), "test.dem", {3, 3}), HasSubstr("paused"));
}

TEST(ImportDemo, TakesTheCvarsThePlayerAndTheGameFromTheFile) {
    DemoBuilder demo(short_play());
    demo.game_folder = "cstrike";
    put_float(demo.records[0].fields, 124, 12);
    put_float(demo.records[0].fields, 328, 0.5F);
    put_whole(demo.records[0].fields, 144, 37);
    put_float(demo.records[0].fields, 308, 100);
    const std::string text = recorded_scenario(import_demo(demo), "");
    const Scenario scenario = scenario_from(text);
    EXPECT_EQ(scenario.engine->name, "cs16");
    EXPECT_EQ(scenario.setup.cvars.number("sv_airaccelerate"), 100);
    EXPECT_THAT(text, HasSubstr(R"("ducked": true, "health": 37, "gravity": 0.5})"));
    EXPECT_THAT(text, HasSubstr(R"("cvars": {"sv_airaccelerate": 10}})"));
    demo.game_folder = "tfc";
    EXPECT_THAT(import_demo(demo).warnings, Contains(HasSubstr("'tfc'")));
}

TEST(ImportDemo, WarnsOfAStartThatAScenarioCannotGive) {
    const DemoBuilder demo(on_course(R"({"usercmds": [{"keys": ["duck"]}, {"frames": 2, "keys": ["jump"]}]})"));
    EXPECT_THAT(import_demo(demo, {1, {}}).warnings, Contains(HasSubstr("half ducked")));
    EXPECT_THAT(import_demo(DemoBuilder(short_play()), {2, {}}).warnings, Contains(HasSubstr("moving")));
}

TEST(ImportDemo, OneWithLostCommandsHasOnlyStatesExceptBetweenTheGaps) {
    DemoBuilder demo(short_play());
    demo.records.erase(demo.records.begin() + 3);
    const Recording whole = import_demo(demo);
    EXPECT_THAT(whole.steps, testing::IsEmpty());
    EXPECT_THAT(whole.why_no_steps, HasSubstr("at record 3 the frame numbers have a gap, from 2 to 4"));
    ASSERT_EQ(whole.states.size(), 7);
    EXPECT_EQ(whole.moments[3].frame, 4);
    EXPECT_EQ(import_demo(demo, {3, {}}).steps.size(), 3);
}

TEST(ImportDemo, ADamagedOneIsRefusedWithTheReason) {
    const std::string good = DemoBuilder(short_play()).bytes();
    const std::size_t directory = good.size() - 188;
    const std::size_t last_record = directory - 9 - 480;
    const std::vector<std::tuple<std::size_t, std::int64_t, std::string>> damages{
        {8, 3, "found 3 and 48"},
        {12, 46, "found 5 and 46"},
        {540, 0, "no directory"},
        {540, -1, "out of range"},
        {directory, 0x7FFFFFFF, "directory entries"},
        {directory, -1, "directory entries"},
        {directory, 1, "no record"},
        {directory + 96 + 80, 0x7FFFFFFF, "entry 1"},
        {directory + 96 + 84, 0x7FFFFFFF, "entry 1"},
        {directory + 96 + 88, -1, "entry 1"},
        {last_record, 10, "kind 10"},
        {last_record + 9 + 464, 0x7FFFFFFF, "cut short"},
        {last_record + 9 + 464, -477, "length -477"},
        {last_record + 9 + 104, 0x7FC00000, "record 7: expected its origin to be finite"},
        {last_record + 9 + 244, 0x7F800000, "record 7: expected its view to be finite"},
        {last_record + 9 + 88, 4, "water level"},
    };
    for (const auto& [at, value, reason] : damages) {
        std::string bytes = good;
        put_whole(bytes, at, value);
        EXPECT_THAT(import_error(bytes, "test.dem"), HasSubstr(reason));
    }
    for (std::size_t size = 6; size < good.size(); size += 7)
        ASSERT_THAT(import_error(good.substr(0, size), "test"), HasSubstr("cut short")) << size;
    EXPECT_THAT(import_error("HL2DEMO", "test.dem"), HasSubstr("Source"));
    EXPECT_THAT(import_error(good, "test.dem", {0, 8}), HasSubstr("within 0:7"));
    EXPECT_THAT(import_error(good, "test.dem", {7, 7}), HasSubstr("no command"));
}

TEST(ImportLog, ReplaysExactlyFromBeforeItsFirstCommandOrFromAnyRecord) {
    const std::string log = log_of(short_play());
    expect_same_run(on_course(recorded_scenario(parse_recording(log, "-"), "")), short_play());
    const Recording later = parse_recording("\xEF\xBB\xBF" + log, "test.log", {1, {}});
    expect_same_run(on_course(recorded_scenario(later, "")), short_play(), 2);
}

constexpr std::string_view one_command = R"({"mod": "valve", "pf": [{"ft": 0.01}, {"cf": [{
    "ms": 0, "view": [90, 10, 0], "pview": [1, 2, 3], "fsu": [0, 0, 0], "btns": 0, "efric": 0.5, "egrav": 2, "hp": 9,
    "prepm": {"pos": [1, 2, 3], "vel": [4, 5, 6], "og": false, "dst": 2},
    "postpm": {"pos": [1, 2, 4], "vel": [0, 0, 0], "og": true, "ol": true, "wlvl": 3, "dst": 1}}]}]})";

TEST(ImportLog, ReadsEveryKeyOfTheStartAndTheState) {
    const Recording recording = parse_recording(one_command, "test.log");
    const std::string text = recorded_scenario(recording, "");
    EXPECT_THAT(text, HasSubstr(R"({"origin": [1, 2, 3], "velocity": [4, 5, 6], "ducked": true, "health": 9, )"
                                R"("punchangle": [2, 1, 3], "gravity": 2, "friction": 0.5})"));
    EXPECT_THAT(text, HasSubstr(R"({"msec": 0, "pitch": 10, "yaw": 90})"));
    EXPECT_EQ(trace_text(recording),
              "frame,time,x,y,z,vx,vy,vz,onground,onladder,duckstate,waterlevel\n"
              "0,0,1,2,3,4,5,6,0,0,2,0\n1,0,1,2,4,0,0,0,1,1,1,3\n");
}

TEST(ImportLog, ABadOneIsRefusedWithThePlace) {
    const std::vector<std::array<std::string, 3>> faults{
        {R"("pf")", R"("usercmds")", "expected a Bunnymod XT log"},
        {R"({"ft": 0.01})", "7", "pf.0: expected an object"},
        {R"("ms": 0)", R"("ms": 256)", "record 0: expected its ms to be a whole number"},
        {"[90, 10, 0]", "[90, 10]", "view to be three numbers"},
        {"[1, 2, 4]", "[1, 2, 1e30]", "postpm: expected its pos to be finite"},
        {R"("fsu")", R"("moves")", "the key 'fsu'"},
        {"}}]}]}", "", "line 4"},
    };
    for (const auto& [from, to, reason] : faults) {
        std::string text(one_command);
        EXPECT_THAT(import_error(text.replace(text.find(from), from.size(), to), "test.log"), HasSubstr(reason));
    }
}

TEST(ImportLog, OneCutShortAnywhereGivesItsWholeCommandsOrIsRefused) {
    const std::string log = log_of(short_play());
    const std::size_t first_whole = log.find("}}") + 2;
    for (std::size_t size = 1; size < log.size() - 1; size += size < first_whole ? 1 : 5) {
        const std::string cut = log.substr(0, size);
        if (size < first_whole) {
            ASSERT_THAT(import_error(cut, "test.log"), HasSubstr("line ")) << cut;
            continue;
        }
        const Recording recording = parse_recording(cut + std::string(size % 3, '\0'), "test.log");
        std::size_t whole = 0;
        for (std::size_t at = cut.find("}}"); at != std::string::npos; at = cut.find("}}", at + 1)) ++whole;
        ASSERT_EQ(recording.steps.size(), whole) << cut;
        ASSERT_THAT(recording.warnings, Contains(HasSubstr("cut short")));
    }
}

TEST(ImportLog, TheTimeOfFramesWithNoCommandGoesToTheCommandBefore) {
    std::string text(one_command);
    text.replace(text.find(R"({"cf")"), 1, R"({"ft": 0.002, )");
    text.insert(text.size() - 2, R"(, {"ft": 0.0005}, {"ft": 1, "p": true})");
    EXPECT_EQ(parse_recording(text, "test.log").steps[0].length_ms, 2.5);
}

TEST(ImportGroundTruth, GivesTheStateAfterEachCommand) {
    std::string bytes;
    for (int i = 0; i < 12; ++i) put_float(bytes, bytes.size(), static_cast<float>(i));
    EXPECT_EQ(trace_text(parse_recording(bytes, "gt")), "frame,x,y,z,vx,vy,vz\n1,0,1,2,3,4,5\n2,6,7,8,9,10,11\n");
    EXPECT_EQ(trace_text(parse_recording(bytes, "gt", {1, 1})), "frame,x,y,z,vx,vy,vz\n0,6,7,8,9,10,11\n");
    EXPECT_EQ(parse_recording(bytes.replace(0, 1, "{"), "gt").states.size(), 2);
    for (const std::string& other : {bytes + "x", std::string(), std::string(24, 'x')})
        EXPECT_THAT(import_error(other, "gt"), HasSubstr("expected a Half-Life demo, a Bunnymod XT log or"));
}

TEST(ImportCommand, WritesAScenarioThatFindsItsMapAndATraceThatMatchesItsRun) {
    const Scratch scratch;
    scratch.write("maps/my course.map", contents_of(course()));
    scratch.write("runs/play.log", log_of(short_play()));
    const Outcome outcome = run_shell(
        "pmsim import runs/play.log --map 'maps/my course.map' -o runs/play.json --trace recorded.csv && "
        "pmsim run runs/play.json --columns $(head -1 recorded.csv)",
        scratch.folder());
    EXPECT_EQ(outcome.err, "");
    EXPECT_EQ(outcome.out, scratch.read("recorded.csv"));
    EXPECT_THAT(scratch.read("runs/play.json"), HasSubstr(R"("map": "../maps/my course.map")"));
    const Outcome piped = run_shell(
        "pmsim import runs/play.log --map 'maps/my course.map' -o /dev/stdout | (cd runs && pmsim validate -)",
        scratch.folder());
    EXPECT_EQ(piped.status, 0) << piped.err;
}

TEST(ImportCommand, ARefusalLeavesItsOutputsAlone) {
    const Scratch scratch;
    scratch.write("a.dem", DemoBuilder(short_play()).bytes());
    scratch.write("gt", ground_truth_of(short_play()));
    scratch.write("old.json", "old");
    const std::vector<std::pair<std::string, std::string>> refusals{{"a.dem --records 5", "FIRST:LAST"},
                                                                    {"a.dem --records -1:5", "FIRST:LAST"},
                                                                    {"a.dem --records 5:2", "0:7"},
                                                                    {"a.dem --map none.bsp", "none.bsp"},
                                                                    {"a.dem --trace a.dem", "inputs"},
                                                                    {"a.dem --trace old.json", "different"},
                                                                    {"gt", "no input"}};
    for (const auto& [arguments, reason] : refusals)
        EXPECT_TRUE(is_refused(run_shell("pmsim import -o old.json " + arguments, scratch.folder()), {reason}));
    EXPECT_EQ(run_shell("pmsim import gt -o old.json --trace gt.jsonl", scratch.folder()).status, 0);
    EXPECT_THAT(scratch.read("gt.jsonl"), testing::StartsWith(R"({"frame": 1, )"));
    EXPECT_EQ(scratch.read("old.json"), "old");
}

TEST(ImportCommand, TheSamplesAreWhatTheBuildersMake) {
    const ScenarioSource source(source_path("scenarios/maps/strafe.json"));
    const std::array<std::pair<std::string_view, std::string>, 2> samples{{
        {"scenarios/maps/strafe.dem", DemoBuilder(source.build()).bytes()},
        {"scenarios/maps/strafe.gt", ground_truth_of(source.build(std::array{Override{"arithmetic", "windows"}}))},
    }};
    for (const auto& [name, bytes] : samples) {
        if (std::getenv("PMSIM_UPDATE") != nullptr) std::ofstream(source_path(name), std::ios::binary) << bytes;
        EXPECT_TRUE(contents_of(source_path(name)) == bytes) << name << ": PMSIM_UPDATE=1 writes it again";
    }
}

TEST(RealDemo, ReplaysToItsOwnPrecision) {
    const auto demo = external_path("recordings/basic.dem");
    if (!demo) GTEST_SKIP() << "the external data has no recordings/basic.dem";
    const Recording recording = parse_recording(contents_of(*demo), *demo, {64, 225});
    const Scenario original = load_scenario(demo->parent_path() / "demo_basic.json");
    Scenario replay = scenario_from(recorded_scenario(recording, ""));
    replay.setup.world = original.setup.world;
    expect_same_run(replay, original);
    const std::vector<Frame> rows = rows_of(replay);
    ASSERT_EQ(recording.states.size(), 162);
    for (std::size_t i = 1; i < rows.size(); ++i) {
        const RecordedState& state = recording.states[i];
        EXPECT_EQ(rows[i].on_ground, state.on_ground);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            EXPECT_NEAR(rows[i].origin[axis], state.origin[axis], 0.009) << "frame " << i;
            EXPECT_NEAR(rows[i].velocity[axis], state.velocity[axis], 0.13) << "frame " << i;
        }
    }
}

}  // namespace
}  // namespace pmsim::test
