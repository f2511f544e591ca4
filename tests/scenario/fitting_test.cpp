#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/scenarios.hpp"

namespace pmsim::test {
namespace {

using testing::HasSubstr;

std::string standing_with(const std::string& segments, const std::string& more = R"("version": 1)") {
    return R"({"brushes": [{"name": "far", "mins": [-999, -999, -9], "maxs": [999, 999, 0]}], "player": {"feet": [0, 0, 0]},
               "usercmds": [)" +
           segments + "], " + more + "}";
}

std::string said_of(const std::string& json, std::vector<Override> changes = {}) {
    std::string said;
    for (const std::string& warning : scenario_from(json, std::move(changes)).warnings) said += warning + "\n";
    return said;
}

TEST(ScenarioWarnings, ACvarThatASegmentOverridesIsPointedOut) {
    const std::string change = R"({"cvars": {"sv_gravity": 100}})";
    const Override from_command_line{"cvars.sv_gravity", "200"};
    const std::string in_file = R"("cvars": {"sv_gravity": 200})";
    const std::string later = R"({}, {"repeat": 0, "usercmds": [{}]}, {"repeat": 2, "usercmds": [{}, )" + change + "]}";
    EXPECT_THAT(said_of(standing_with(change), {from_command_line}),
                HasSubstr("has no effect, since usercmds.0 overrides"));
    EXPECT_THAT(said_of(standing_with(change, in_file)), HasSubstr("has no effect, since usercmds.0 overrides"));
    EXPECT_THAT(said_of(standing_with(later), {from_command_line}),
                HasSubstr("only until usercmds.2.usercmds.1 overrides"));
    EXPECT_EQ(said_of(standing_with(later, in_file)), "");
    EXPECT_EQ(said_of(standing_with(change), {{"cvars.sv_friction", "2"}}), "");
}

TEST(ScenarioWarnings, AStartOrARateThatTheSegmentsReplaceIsPointedOut) {
    const std::string json = standing_with(R"({"yaw": 5, "velocity": [1, 0, 0], "msec": 8})", R"("fps_max": 60)");
    EXPECT_EQ(said_of(json, {{"player.pitch", "9"}}), "");
    EXPECT_THAT(said_of(json, {{"player.yaw", "9"}}), HasSubstr("player.yaw has no effect, since usercmds.0"));
    EXPECT_THAT(said_of(json, {{"player.velocity.1", "9"}}), HasSubstr("player.velocity has no effect"));
    EXPECT_THAT(said_of(json, {{"fps_max", "30"}}), HasSubstr("fps_max has no effect, since each segment's msec"));
}

TEST(ScenarioWarnings, WhatASegmentCannotDoIsPointedOut) {
    EXPECT_THAT(said_of(standing_with(R"({"keys": ["forward"], "cvars": {"cl_forwardspeed": 100}})")),
                HasSubstr("cvars.cl_forwardspeed has no effect in a segment"));
    EXPECT_THAT(said_of(standing_with(R"({"frames": 0, "boost": [0, 0, 9]})")), HasSubstr("a segment of no length"));
}

TEST(ScenarioWarnings, AReleaseShorterThanAFrameIsPointedOut) {
    const std::string press = R"({"seconds": 0.01, "keys": ["jump"]})";
    const std::string release = R"({"seconds": 0.01})";
    const std::string between_presses = standing_with(press + "," + release + "," + press);
    const std::string repeated = standing_with(R"({"repeat": 9, "usercmds": [)" + press + "," + release + "]}");
    const Override slow{"fps_max", "30"};
    EXPECT_THAT(said_of(between_presses, {slow}),
                HasSubstr("usercmds.1 is shorter than a frame, so jump may stay held"));
    EXPECT_THAT(said_of(repeated, {slow}), HasSubstr("usercmds.0.usercmds.1 is shorter than a frame"));
    EXPECT_EQ(said_of(repeated), "");
    EXPECT_EQ(said_of(standing_with(press + "," + release + ", {}"), {slow}), "");
}

TEST(ScenarioWarnings, GoldSrcHasNoTickrate) {
    const std::string json = standing_with("{}", R"("tickrate": 100)");
    EXPECT_THAT(said_of(json, {{"engine", "cs16"}}), HasSubstr("the player's frame rate that counts"));
    EXPECT_EQ(said_of(json, {{"engine", "source"}}), "");
}

TEST(ScenarioWarnings, AnEmptyWorldIsPointedOutUnlessThePlayerIsLaunchedIntoIt) {
    const std::string json = R"({"usercmds": [{"keys": ["forward"]}]})";
    EXPECT_THAT(said_of(json), HasSubstr("the world is empty"));
    EXPECT_THAT(said_of(json, {{"player.feet.2", "0"}, {"player.velocity.0", "9"}}), HasSubstr("the world is empty"));
    EXPECT_EQ(said_of(json, {{"player.velocity.0", "320"}}), "");
    EXPECT_EQ(said_of(json, {{"player.origin.2", "200"}}), "");
    EXPECT_EQ(said_of(json, {{"usercmds.0.keys", "null"}}), "");
}

TEST(ShapeNames, AreCheckedWhereverAnExpressionStands) {
    const std::string wrong = R"("ground == 'Far'")";
    for (const auto& [json, place] : std::vector<std::pair<std::string, std::string>>{
             {standing_with(R"({"frames": 9, "until": )" + wrong + "}"), "usercmds.0.until"},
             {standing_with("{}", R"("stop": )" + wrong), "stop"},
             {standing_with("{}", R"("measure": {"m": )" + wrong + "}"), "measure.m"},
             {standing_with("{}", R"("expect": [{"never": )" + wrong + "}]"), "expect.0.never"}})
        EXPECT_THAT(error_from([&json] { scenario_from(json); }),
                    HasSubstr(place + ": unknown shape 'Far'; did you mean 'far'?"));
    EXPECT_THAT(error_from([] { compile_for(scenario_from(standing_with("{}")), "ground != 'fra'"); }),
                HasSubstr("'far'?"));
}

TEST(ShapeNames, AreCheckedAgainWhenTheWorldChanges) {
    const ScenarioSource source("test.json", standing_with("{}", R"("stop": "ground == 'far'")"), {});
    const std::vector<Override> renamed{{"brushes.0.name", "floor"}};
    EXPECT_TRUE(source.build().stop);
    EXPECT_THAT(error_from([&] { static_cast<void>(source.build(renamed)); }), HasSubstr("unknown shape 'far'"));
}

TEST(MapStart, GivesTheViewItsYawUnlessThePlayerHasOne) {
    const Scratch scratch;
    const Override map{"map", scratch.write("m.map", R"({"classname" "worldspawn"}
        {"classname" "info_player_start" "origin" "0 0 36" "angles" "0 90 0"})")};
    const auto yaw_with = [&](std::vector<Override> changes) {
        changes.push_back(map);
        return scenario_from(R"({"usercmds": [{}]})", changes).setup.player.view.yaw;
    };
    EXPECT_EQ(yaw_with({}), 90);
    EXPECT_EQ(yaw_with({{"engine", "cryengine"}}), 0);
    EXPECT_EQ(yaw_with({{"player.yaw", "0"}}), 0);
    EXPECT_EQ(yaw_with({{"player.origin.0", "5"}}), 0);
}

}  // namespace
}  // namespace pmsim::test
