#include <algorithm>

#include <gtest/gtest.h>

#include "support/files.hpp"
#include "support/scenarios.hpp"

namespace pmsim::test {
namespace {

std::string refusal_of(const std::string& json, const std::vector<Override>& overrides = {}) {
    return error_from([&] { scenario_from(json, overrides); });
}

testing::AssertionResult says(const std::string& message, std::string_view words) {
    return testing::AssertionResult(message.find(words) != std::string::npos) << message;
}

TEST(ScenarioFile, EverydayFormsGiveTheSameRun) {
    const std::string clean = hash_of(scenario_from(
        R"({"engine": "cs16", "cvars": {"sv_gravity": 600}, "usercmds": [{"frames": 100, "keys": ["forward"]}]})"));
    const Scratch scratch;
    const std::string typed =
        scratch.write("mon scénario.JSON",
                      "\xEF\xBB\xBF// A title\r\n{\"$schema\": \"pmsim.schema.json\",\r\n"
                      "\"Engine\": \"CS16\", /* lower */ \"cvars\": {\"SV_Gravity\": \"600\"},\r\n"
                      "\"usercmds\": [{\"frames\": 1e2, \"keys\": [\"Forward\"]}]}");
    EXPECT_EQ(hash_of(load_scenario(typed)), clean);
}

TEST(ScenarioFile, AmbiguousFormsAreNamedWithTheirLine) {
    EXPECT_EQ(refusal_of("{\"usercmds\": [\n{},\n]}"),
              "test.json: line 2: a trailing comma, which JSON does not allow");
    EXPECT_EQ(refusal_of("{\"fps_max\": 1,\n\"fps_max\": 2}"), "test.json: line 2: the key 'fps_max' is given twice");
    const Scratch scratch;
    const std::string wide = scratch.write("wide.json", std::string_view("\xFF\xFE{\0}\0", 6));
    EXPECT_TRUE(says(error_from([&] { load_scenario(wide); }), "UTF-16"));
}

TEST(ScenarioFile, AMisspeltNameGetsItsPlaceAndTheNearestRealOne) {
    EXPECT_EQ(refusal_of(R"({"usercmds": [{}, {"frams": 1}]})"),
              "test.json: usercmds.1: unknown key 'frams'; did you mean 'frames'?");
    EXPECT_EQ(refusal_of(R"({"cvars": {"sv_gravty": 1}, "usercmds": []})"),
              "test.json: cvars: unknown cvar 'sv_gravty'; did you mean 'sv_gravity'?");
    EXPECT_TRUE(says(refusal_of(R"({"usercmds": [{"buttons": ["jmup"]}]})"), "did you mean 'jump'?"));
    EXPECT_TRUE(says(refusal_of(R"({"usercmds": []})", {{"player.velocty.0", "1"}}), "did you mean 'velocity'?"));
}

TEST(ScenarioFile, ANewcomersSlipsAreAnsweredWithTheWayOut) {
    EXPECT_TRUE(says(refusal_of(R"({"usercmds": [{"keys": ["w"]}]})"), "expected jump, duck, use, attack, forward"));
    EXPECT_TRUE(says(refusal_of(R"({"usercmds": []})", {{"hltas", "run.hltas"}}), "--set KEY=null"));
}

TEST(ScenarioFile, WhatCannotBePlayedIsRefused) {
    const std::pair<std::string, std::string> cases[]{
        {R"({"version": 2, "new": 1})", "the format that this release reads"},
        {R"({"fps_max": 100, "frametime": 0.01, "usercmds": []})", "at most one"},
        {R"({"fps_max": 3, "usercmds": []})", "255"},
        {R"({"usercmds": [{"frames": 1.5}]})", "a whole number"},
        {R"({"usercmds": [{"until": "land"}]})", "cap"},
        {R"({"usercmds": [{"keys": ["forward"], "sidemove": 1}]})", "not both"},
        {R"({"player": {"origin": [0, 0, 2e7]}, "usercmds": []})", "10000000"},
        {R"({"usercmds": [{"repeat": 4e9, "usercmds": [{"frames": 2}]}]})", "limit"},
        {R"({"params": {"a": "b", "b": "a"}, "usercmds": []})", "depends on itself"},
        {std::string(65, '[') + std::string(65, ']'), "limit of 64"},
    };
    for (const auto& [json, words] : cases) EXPECT_TRUE(says(refusal_of(json), words)) << json;
}

TEST(ScenarioFile, AnOverrideFillsInWhatIsMissingOnItsWay) {
    const Scenario scenario = scenario_from(R"({"usercmds": []})", {{"player.velocity.1", "250"}});
    EXPECT_EQ(scenario.setup.player.velocity, (Vec3{0, 250, 0}));
}

TEST(ScenarioFile, SettingOneFrameRateReplacesAnother) {
    const std::string json = R"({"frametime": 0.004, "usercmds": []})";
    EXPECT_EQ(scenario_from(json, {{"fps_max", "50"}}).setup.timing.length_ms, 20);
    EXPECT_EQ(scenario_from(json, {{"frametime", "null"}}).setup.timing.length_ms, 10);
}

TEST(ScenarioFile, ParamsAreWorkedOutAfterOverrides) {
    const std::string json = R"({"params": {"twice": "2 * gap", "gap": 1}, "player": {"feet": ["twice", 0, 0]},
                                 "usercmds": []})";
    EXPECT_EQ(scenario_from(json, {{"params.gap", "21"}}).setup.player.origin, (Vec3{42, 0, 36.03125F}));
}

TEST(ScenarioFile, AVariationSharesTheWorldUnlessItChangesIt) {
    const ScenarioSource source("test.json", R"({"params": {"width": 9, "push": 1},
        "brushes": [{"mins": [0, 0, -99], "maxs": ["width", 9, -90]}], "usercmds": [{"forwardmove": "push"}]})",
                                {});
    const auto world_with = [&](const Override& change) { return source.build({&change, 1}).setup.world; };
    const auto plain = source.build().setup.world;
    EXPECT_EQ(world_with({"params.push", "2"}), plain);
    EXPECT_EQ(world_with({"params.width", "20"})->solids.items()[0].shape.bounds.maxs.x, 20);
}

TEST(ScenarioFile, AStartInsideASolidWarns) {
    const Scenario scenario = scenario_from(R"({"brushes": [{"mins": [0, 0, 0], "maxs": [9, 9, 9]}], "usercmds": []})");
    EXPECT_EQ(scenario.warnings, std::vector<std::string>{"test.json: the player starts inside a solid"});
}

}  // namespace
}  // namespace pmsim::test
