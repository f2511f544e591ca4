#include <nlohmann/json.hpp>

#include "support/blob.hpp"
#include "support/recording_builder.hpp"
#include "support/scenarios.hpp"
#include "support/workspace.hpp"

namespace pmsim::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

/// Records pmsim's own runs on works.map, and holds `import --check` to them.
class ReplayCheck : public Workspace {
protected:
    ReplayCheck() { write("course.map", contents_of(source_path("scenarios/maps/works.map"))); }

    [[nodiscard]] Scenario play(const std::string& segments, std::vector<Override> settings = {}) const {
        settings.push_back({"map", path("course.map")});
        return scenario_from(R"({"player": {"feet": [-400, -1200, 0]}, "usercmds": [)" + segments + "]}",
                             std::move(settings));
    }

    [[nodiscard]] Outcome check_log(const Scenario& played, const std::string& options = "") const {
        write("a.log", log_of(played));
        return shell("pmsim import a.log --check --map course.map " + options);
    }

    [[nodiscard]] Outcome check_demo(const DemoBuilder& demo, const std::string& options = "") const {
        write("a.dem", demo.bytes());
        return shell("pmsim import a.dem --check --map course.map " + options);
    }

    static constexpr const char* strafing = R"({"frames": 30, "keys": ["forward"], "yaw": 22.5}, {"keys": ["jump"]},
        {"frames": 60, "keys": ["moveleft"], "yaw_step": 0.703125})";
};

TEST_F(ReplayCheck, FindsTheArithmeticOfALogAndWritesItIntoTheScenario) {
    for (const std::string arithmetic : {"windows", "linux"}) {
        const Scenario played = play(strafing, {{"arithmetic", arithmetic}});
        const Outcome outcome = check_log(played, "-o s.json --trace t.csv");
        EXPECT_THAT(outcome.out, StartsWith("a.log: the replay agrees in all 91 records, to the bit\n"));
        EXPECT_THAT(outcome.out, HasSubstr(arithmetic + ": equal to the bit for 91 of 91 records, which fits best"));
        EXPECT_EQ(nlohmann::json::parse(read("s.json")).at("arithmetic"), arithmetic);
        EXPECT_EQ(out("pmsim run s.json --columns $(head -1 t.csv)"), read("t.csv"));
    }
    EXPECT_EQ(check_log(play(strafing), "-o s.json").status, 0);
    EXPECT_THAT(read("s.json"), Not(HasSubstr("arithmetic")));
}

TEST_F(ReplayCheck, KeepsAnArithmeticThatWasAskedFor) {
    const Outcome outcome = check_log(play(strafing, {{"arithmetic", "linux"}}), "--set arithmetic=sse -o s.json");
    EXPECT_THAT(outcome.out, testing::AllOf(HasSubstr("91 records, within"), Not(HasSubstr("linux"))));
    EXPECT_EQ(nlohmann::json::parse(read("s.json")).at("arithmetic"), "sse");
}

TEST_F(ReplayCheck, ASettingMendsALogsUnknownCvarAndGoesIntoTheScenario) {
    const Scenario played = play(strafing, {{"cvars.sv_airaccelerate", "1"}});
    EXPECT_EQ(check_log(played).status, 1);
    EXPECT_EQ(check_log(played, "--set cvars.sv_airaccelerate=1 -o s.json").status, 0);
    EXPECT_EQ(nlohmann::json::parse(read("s.json")).at("cvars").at("sv_airaccelerate"), 1);
}

TEST_F(ReplayCheck, AScenarioOnStandardOutputSendsTheVerdictToStandardError) {
    const Outcome outcome = check_log(play(strafing), "-o -");
    EXPECT_TRUE(nlohmann::json::accept(outcome.out));
    EXPECT_THAT(outcome.err, HasSubstr("agrees in all"));
}

TEST_F(ReplayCheck, WhatALiveMapDoesItselfIsNotTakenFromTheRecording) {
    for (const char* name : {"door", "lift", "block", "boost"}) {
        const Scenario played = load_scenario(source_path("scenarios/maps") / (std::string(name) + ".json"));
        const Outcome outcome = check_log(played);
        EXPECT_THAT(outcome.out, HasSubstr("records, to the bit")) << name;
        EXPECT_EQ(outcome.err, "") << name;
    }
}

TEST_F(ReplayCheck, NamesTheDoorAtWhichAFrozenMapParts) {
    const Outcome outcome = check_log(load_scenario(source_path("scenarios/maps/door.json")),
                                      "--records 5:");  // This leaves out the press of the button.
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, testing::ContainsRegex("near: func_door .*gate.*, shut in the replay"));
}

TEST_F(ReplayCheck, ADemoShowsAHitByItsDamage) {
    DemoBuilder hit(play(R"({"frames": 20, "keys": ["forward"]},
        {"frames": 1, "health": 70, "boost": [0, 200, 250]}, {"frames": 90})"));
    // The game deals a hit after a command's movement, and before it sends that command's record.
    put_vector(hit.records[20].fields, 92, {320, 200, 250});
    put_whole(hit.records[20].fields, 144, 70);
    const Outcome outcome = check_demo(hit);
    EXPECT_EQ(outcome.status, 0) << outcome.out;
    EXPECT_THAT(outcome.err, HasSubstr("record 20: health becomes 70"));
    EXPECT_THAT(outcome.err, HasSubstr("record 20: a hit makes the velocity [320, 200, 250]"));
}

TEST_F(ReplayCheck, ADemosOddMovementIsNeverCorrected) {
    const std::string run_up = R"({"frames": 20, "keys": ["forward"]}, )";
    for (const char* oddity :
         {R"({"boost": [0, 2, 0]})", R"({"boost": [0, 200, 250]})", R"({"origin": [-350, -1195, 36.03125]})"}) {
        const Outcome outcome = check_demo(DemoBuilder(play(run_up + oddity + R"(, {"frames": 9})")));
        EXPECT_EQ(outcome.status, 1) << oddity;
        EXPECT_THAT(outcome.out, HasSubstr("parts at record 21")) << oddity;
        EXPECT_EQ(outcome.err, "") << oddity;
    }
}

TEST_F(ReplayCheck, ADemoGoesOnAfterALoad) {
    DemoBuilder demo(play(R"({"frames": 20, "keys": ["forward"]},
        {"msec": 0, "origin": [-350, -1195, 36.03125], "velocity": [0, 0, 0]}, {"frames": 9, "keys": ["back"]})"));
    for (std::size_t i = 21; i < demo.records.size(); ++i) demo.records[i].frame -= 21;
    const Outcome outcome = check_demo(demo);
    EXPECT_EQ(outcome.status, 0) << outcome.out;
    EXPECT_THAT(outcome.err,
                HasSubstr("record 21: a level change or a load puts the player at [-350, -1195, 36.03125]"));
}

TEST_F(ReplayCheck, ADeathAndARespawnReplay) {
    const Outcome outcome = check_demo(DemoBuilder(play(R"({"frames": 20, "keys": ["forward"]},
        {"msec": 0, "health": 0}, {"frames": 60, "keys": ["forward"]},
        {"msec": 0, "health": 100, "origin": [0, -1200, 36.03125]}, {"frames": 9, "keys": ["back"]})")));
    EXPECT_EQ(outcome.status, 0) << outcome.out;
    EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("record 21: health becomes 0"),
                                            HasSubstr("record 82: the player is put at [0, -1200, 36.03125]")));
}

TEST_F(ReplayCheck, TheMovesShowAChangeOfWeaponButNotTheWalkKey) {
    DemoBuilder demo(play(R"({"frames": 50, "forwardmove": 221, "maxspeed": 221},
        {"frames": 50, "forwardmove": 250, "maxspeed": 250}, {"frames": 20, "forwardmove": 130},
        {"frames": 30, "forwardmove": 210, "maxspeed": 210})",
                          {{"engine", "cs16"}}));
    demo.game_folder = "cstrike";
    for (DemoBuilder::Record& record : demo.records) {
        put_float(record.fields, 124, 17);  // The eyes' height
        put_float(record.fields, 292, 75);  // sv_stopspeed
        put_float(record.fields, 304, 5);   // sv_accelerate
    }
    const Outcome outcome = check_demo(demo);
    EXPECT_EQ(outcome.status, 0) << outcome.out;
    EXPECT_EQ(outcome.err,
              "pmsim: a.dem: record 0: the weapon's speed is 221\n"
              "pmsim: a.dem: record 51: the weapon's speed is 250\n"
              "pmsim: a.dem: record 121: the weapon's speed is 210\n");
}

TEST_F(ReplayCheck, AJumpThatIsHeldAtTheStartDoesNotAct) {
    const DemoBuilder demo(play(R"({"frames": 120, "keys": ["jump"]})"));
    const Outcome outcome = check_demo(demo, "--records 100:");
    EXPECT_EQ(outcome.status, 0) << outcome.out;
    EXPECT_EQ(outcome.err, "pmsim: a.dem: record 100: already held: jump\n");
}

TEST_F(ReplayCheck, ADemoFromLinuxIsKnownByItsSlowerDuck) {
    const std::string duck = R"({"frames": 60, "keys": ["duck"]}, {"frames": 9, "keys": ["duck", "forward"]})";
    const Outcome outcome = check_demo(DemoBuilder(play(duck, {{"arithmetic", "linux"}})), "-o s.json");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, HasSubstr("with arithmetic linux"));
    EXPECT_EQ(nlohmann::json::parse(read("s.json")).at("arithmetic"), "linux");
    EXPECT_THAT(check_demo(DemoBuilder(play(duck, {{"arithmetic", "windows"}}))).out, Not(HasSubstr("arithmetic")));
}

TEST_F(ReplayCheck, AMovingStartExcusesADriftButNotAStep) {
    DemoBuilder demo(play(R"({"frames": 9, "keys": ["forward"]},
        {"repeat": 50, "usercmds": [{"frames": 20, "keys": ["moveleft"]}, {"frames": 20, "keys": ["forward"]},
                                    {"frames": 20, "keys": ["moveright"]}, {"frames": 20, "keys": ["back"]}]})"));
    EXPECT_EQ(check_demo(demo, "--records 5:").status, 0);
    for (std::size_t i = 3900; i < demo.records.size(); ++i) put_float(demo.records[i].fields, 112, 38.03125F);
    EXPECT_THAT(check_demo(demo, "--records 5:").out, HasSubstr("parts at record 3900,"));
}

TEST_F(ReplayCheck, BeingPutElsewhereCostsADuckNoTime) {
    DemoBuilder demo(play(R"({"frames": 20, "keys": ["duck"]},
        {"frames": 40, "keys": ["duck"], "origin": [0, -1200, 36.03125]})"));
    put_vector(demo.records[20].fields, 104, {0, -1200, 36.03125F});
    const Outcome outcome = check_demo(demo);
    EXPECT_THAT(outcome.out, testing::AllOf(HasSubstr("agrees in all"), Not(HasSubstr("arithmetic"))));
    EXPECT_EQ(outcome.err, "pmsim: a.dem: record 20: the player is put at [0, -1200, 36.03125]\n");
}

TEST_F(ReplayCheck, ARespawnCountsHoweverNearItIs) {
    const Outcome outcome = check_demo(DemoBuilder(play(R"({"frames": 9}, {"frames": 9, "health": 0},
        {"msec": 0, "health": 100, "origin": [-392, -1200, 36.03125]}, {"frames": 9, "keys": ["back"]})")));
    EXPECT_EQ(outcome.status, 0) << outcome.out;
    EXPECT_THAT(outcome.err, HasSubstr("record 19: the player is put at [-392, -1200, 36.03125]"));
}

TEST_F(ReplayCheck, ALogsFirstCommandShowsTheKeysThatWereHeld) {
    for (const std::string key : {"jump", "duck"}) {
        const std::string segments = R"({"frames": 60, "keys": [")" + key + R"("]})";
        const Outcome held = check_log(play(segments, {{"player." + key + "_held", "true"}}));
        EXPECT_EQ(held.status, 0) << held.out;
        EXPECT_EQ(held.err, "pmsim: a.log: record 0: already held: " + key + "\n");
        EXPECT_EQ(check_log(play(segments)).err, "");
    }
}

TEST_F(ReplayCheck, ARecordingGivenAsAScenarioIsSentToImport) {
    write("a.dem", DemoBuilder(play(strafing)).bytes());
    EXPECT_TRUE(is_refused(shell("pmsim run a.dem"), {"a.dem", "import"}));
}

class GroundTruth : public ReplayCheck {
protected:
    GroundTruth() {
        write("run.hltas",
              "version 1\nframes\n----------|------|------|0.01|-|-|2\ns03-------|------|------|0.01|90|-|40\n"
              "----------|f-----|------|0.125|-|-|2\n----------|f-----|------|0.01|-|-|3\n");
        const std::vector<Override> settings{
            {"map", path("course.map")}, {"player.origin", "[-400, -1200, 36.03125]"}, {"arithmetic", "windows"}};
        write("gt", ground_truth_of(ScenarioSource(path("run.hltas"), settings).build()));
    }
};

TEST_F(GroundTruth, IsCheckedAgainstItsScriptPartByPart) {
    const std::string verdict = out("pmsim import gt --script run.hltas --map course.map --check");
    EXPECT_THAT(verdict, StartsWith("gt: the replay agrees in all 53 records, to the bit\n"));
    EXPECT_THAT(verdict, HasSubstr("windows: equal to the bit for 53 of 53 records, which fits best"));
    EXPECT_THAT(out("pmsim import gt --script run.hltas --map course.map --check --set cvars.sv_accelerate=9", 1),
                HasSubstr("parts at record 2,"));
}

TEST_F(GroundTruth, ItsTraceLinesUpWithTheScriptsRun) {
    EXPECT_EQ(out("pmsim import gt --script run.hltas --map course.map"),
              out("pmsim run run.hltas --set map=course.map --set 'player.origin=[-400,-1200,36.03125]' "
                  "--set arithmetic=windows --columns frame,x,y,z,vx,vy,vz"));
}

TEST_F(GroundTruth, OneOfAnotherLengthDoesNotPass) {
    const std::string whole = read("gt");
    write("gt", whole.substr(0, whole.size() - 24));
    EXPECT_THAT(out("pmsim import gt --script run.hltas --map course.map --check", 1), HasSubstr("goes on after"));
    write("gt", whole + whole.substr(0, 24));
    EXPECT_THAT(out("pmsim import gt --script run.hltas --map course.map --check", 1), HasSubstr("its input ends"));
    EXPECT_TRUE(is_refused(shell("pmsim import gt --check"), {"--script"}));
}

}  // namespace
}  // namespace pmsim::test
