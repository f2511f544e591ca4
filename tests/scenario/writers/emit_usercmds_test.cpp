#include <nlohmann/json.hpp>

#include "pmsim/sim/run.hpp"

#include "core/text.hpp"
#include "scenario/writers/usercmds_writer.hpp"
#include "support/jump_workspace.hpp"
#include "support/scenarios.hpp"

namespace pmsim::test {
namespace {

std::string emitted_from(const ScenarioSource& source) {
    const Scenario scenario = source.build();
    std::string text;
    UsercmdsWriter writer([&](std::string_view bytes) { text += bytes; }, source, scenario, "-");
    for (Run run(scenario); run.advance();) writer.write(run.command(), run.frame());
    writer.finish();
    return text;
}

class EmitUsercmds : public JumpWorkspace {
protected:
    /// Returns the segments.
    nlohmann::json expect_same_trace(const std::string& scenario) {
        write("s.json", scenario);
        const std::string trace = out("pmsim run s.json --emit-usercmds plain.json");
        EXPECT_EQ(out("pmsim run plain.json"), trace) << scenario;
        return nlohmann::json::parse(read("plain.json"))["usercmds"];
    }
};

TEST(EmittedScenarios, EachPlaysToTheSameHash) {
    int count = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(source_path("scenarios"))) {
        if (entry.path().extension() != ".json" && entry.path().extension() != ".hltas") continue;
        const ScenarioSource source(entry.path());
#ifndef NDEBUG
        // Only an optimised build has time to read a hundred thousand segments.
        if (rows_of(source.build()).size() > 20'000) continue;
#endif
        const ScenarioSource plain("plain.json", emitted_from(source), {});
        EXPECT_EQ(hash_of(plain.build()), hash_of(source.build())) << entry.path();
        ++count;
    }
    EXPECT_GT(count, 20);
}

TEST_F(EmitUsercmds, JoinsEqualFramesAndSpellsOutTheKeys) {
    EXPECT_EQ(expect_same_trace(jump_with()), R"([
        {"frames": 1, "msec": 10, "pitch": 0, "yaw": 0, "buttons": ["jump"]},
        {"frames": 19, "msec": 10, "pitch": 0, "yaw": 0, "forwardmove": 400, "buttons": ["forward"]}])"_json);
    EXPECT_TRUE(expect_same_trace(R"({"usercmds": []})").empty());
}

TEST_F(EmitUsercmds, KeepsEffectsInEveryEngine) {
    for (const EngineInfo& engine : engines()) {
        const Setting& cvar = engine.cvars.front();
        const double value =
            cvar.kind == Setting::Kind::flag ? 1 - cvar.initial.value_or(0) : cvar.initial.value_or(2) / 2;
        const nlohmann::json segments = expect_same_trace(R"({"engine": ")" + std::string(engine.name) + R"(",
            "params": {"kick": 3}, "stop": "frame == 30",
            "usercmds": [{"repeat": 2, "usercmds": [{"frames": 3, "boost": [0, 0, "kick / 7"], "keys": ["moveleft"]}]},
                         {"seconds": 1, "until": "frame == 12", "yaw_step": 0.1, "pitch": -0.0, "upmove": 1},
                         {"frames": 99, "cvars": {")" + std::string(cvar.name) +
                                                          "\": " + to_text(value) + "}}]}");
        EXPECT_EQ(segments.size(), 9) << engine.name;
        EXPECT_TRUE(segments.back()["cvars"].contains(cvar.name)) << engine.name;
    }
}

TEST_F(EmitUsercmds, KeepsAnEnginesOwnKeys) {
    expect_same_trace(R"({"engine": "idtech4", "usercmds": [
        {"frames": 3, "knockback": {"velocity": [100, 0, 50], "msec": 80}, "roll": 5, "delta_yaw_step": 1.5},
        {"frames": 3, "forwardmove": 127}, {"frames": 3, "set_view_angles": [10, 20, 0], "influence": 3}]})");
}

TEST_F(EmitUsercmds, AScriptBecomesAScenario) {
    write("s.hltas",
          "version 1\nframetime0ms 0.0000000001\nframes\n"
          "s03--D----|------|------|0.0033|30|-|90|sv_gravity 700\n----------|f-----|------|0.02|5|-|9\n");
    const std::string hash = " --summary | grep -o '\"hash.*'";
    const std::string original = out("pmsim run s.hltas --emit-usercmds plain.json" + hash);
    EXPECT_EQ(out("pmsim run plain.json" + hash), original);
    EXPECT_THAT(read("plain.json"), HasSubstr(R"("msec": 0)"));
}

TEST_F(EmitUsercmds, EachGoldSrcCommandStatesItsLength) {
    write("s.json", R"({"fps_max": 60, "usercmds": [{"frames": 3}, {"frames": 2, "msec": 0}, {"frames": 3}]})");
    const auto original = nlohmann::json::parse(out("pmsim run s.json --summary --emit-usercmds plain.json"));
    const auto plain = nlohmann::json::parse(read("plain.json"));
    std::vector<std::pair<int, int>> lengths;
    for (const auto& segment : plain["usercmds"]) lengths.emplace_back(segment["frames"], segment["msec"]);
    EXPECT_EQ(lengths, (decltype(lengths){{1, 16}, {2, 17}, {2, 0}, {1, 16}, {2, 17}}));
    EXPECT_FALSE(plain.contains("fps_max"));
    const auto replay = nlohmann::json::parse(out("pmsim run plain.json --summary"));
    EXPECT_EQ(replay["hash"], original["hash"]);
    EXPECT_EQ(replay["time"], 0.1);
}

TEST_F(EmitUsercmds, AnExpectationAboutTimeGoesWhereTheClockChanges) {
    write("jump.json", jump_with(R"("expect": ["z > 0", {"value": "time", "near": 0.4}])"));
    EXPECT_THAT(out("pmsim run jump.json --set fps_max=50 --emit-usercmds -"), HasSubstr(R"("near": 0.4)"));
    EXPECT_THAT(out("pmsim run jump.json --set fps_max=60 --emit-usercmds -"), HasSubstr(R"("expect": ["z > 0"],)"));
}

TEST_F(EmitUsercmds, TheOtherEnginesStateTheirOneRate) {
    for (const auto& [given, stated] : {std::pair{R"("engine": "source")", R"("frametime": 0.015,)"},
                                        {R"("engine": "idtech4")", R"("frametime": 0.016,)"},
                                        {R"("engine": "cryengine")", R"("tickrate": 60,)"},
                                        {R"("engine": "source", "TickRate": 66)", R"("tickrate": 66,)"},
                                        {R"("engine": "idtech4", "fps_max": 70)", R"("fps_max": 70,)"}}) {
        expect_same_trace("{" + std::string(given) + R"(, "usercmds": [{"frames": 7}]})");
        EXPECT_THAT(read("plain.json"), HasSubstr(stated));
    }
}

TEST_F(EmitUsercmds, SetsTheViewAgainAfterATeleport) {
    expect_same_trace(R"({
        "teleports": [{"mins": [-64, -64, -64], "maxs": [64, 64, 64], "destination": [500, 0, 0], "angles": [0, 90, 0]}],
        "usercmds": [{"forwardmove": 400}, {"frames": 5, "yaw": 0, "forwardmove": 400}]})");
}

TEST_F(EmitUsercmds, AMapIsStillFoundFromAnotherFolder) {
    ASSERT_EQ(shell("mkdir -p in out/deep && ln -s out/deep link").status, 0);
    write("in/a room.map",
          "{\n\"classname\" \"worldspawn\"\n}\n{\n\"classname\" \"info_player_start\"\n\"origin\" \"7 0 0\"\n}\n");
    write("in/s.json", R"({"MAP": "a room.map", "usercmds": [{"frames": 3}]})");
    const std::string summary = out("pmsim run in/s.json --set fps_max=50 --summary --emit-usercmds link/plain.json");
    EXPECT_THAT(summary, HasSubstr(R"("time": 0.06, "x": 7,)"));
    EXPECT_THAT(read("link/plain.json"), HasSubstr(R"("map": "../../in/a room.map")"));
    EXPECT_EQ(out("cd out && pmsim run deep/plain.json --summary"), summary);
    EXPECT_EQ(out("pmsim run in/s.json --set fps_max=50 --emit-usercmds - | (cd out && pmsim run - --summary)"),
              summary);
}

TEST_F(EmitUsercmds, AFileNamedWithinAnObjectIsStillFoundFromAnotherFolder) {
    ASSERT_EQ(shell("mkdir in out").status, 0);
    write("in/delta.lst", "event_t none {}");
    write("in/s.json", R"({"network": {"Delta_File": "delta.lst"}, "usercmds": [{"frames": 3}]})");
    const std::string summary = out("pmsim run in/s.json --summary --emit-usercmds out/plain.json");
    EXPECT_THAT(read("out/plain.json"), HasSubstr(R"("../in/delta.lst")"));
    EXPECT_EQ(out("pmsim run out/plain.json --summary"), summary);
}

TEST_F(EmitUsercmds, TwoOutputsMayNotShareAFile) {
    EXPECT_TRUE(is_refused(shell("pmsim run jump.json -o e.json --emit-usercmds ./e.json"), {"--emit-usercmds"}));
    EXPECT_TRUE(is_refused(shell("pmsim run jump.json --summary --emit-usercmds -"), {"--emit-usercmds"}));
}

}  // namespace
}  // namespace pmsim::test
