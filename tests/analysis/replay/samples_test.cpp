#include "support/workspace.hpp"

// The files of tests/faults/recordings each show one thing that real recordings do.
namespace pmsim::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class ReplaySamples : public Workspace {
protected:
    ReplaySamples() {
        std::filesystem::copy(source_path("tests/faults/recordings"), folder(),
                              std::filesystem::copy_options::recursive);
    }

    [[nodiscard]] Outcome check(const std::string& arguments) const {
        return shell("pmsim import --check --map flat.bsp " + arguments);
    }
};

TEST_F(ReplaySamples, EachAgreesAndListsWhatCameFromOutside) {
    const std::vector<std::pair<std::string, std::string>> samples{
        {"walk.dem", ""},
        {"protocol-47.dem", ""},
        {"crosses-zero-x.dem", ""},
        {"console-cp1251.log", ""},
        {"scout-run.dem", "record 0: the weapon's speed is 260"},
        {"recoil-left.dem", "record 10: recoil or a hit makes the punch [-5, 2, 0]"},
        {"respawn.dem", "record 11: the player is put at [640, 160, 49]"},
        {"duck-held-standing.dem", "record 0: already held: duck"},
        {"damage-boost.log", "record 4: a hit or a push makes the velocity [115.99999, 300, 0]"},
    };
    for (const auto& [file, event] : samples) {
        const Outcome outcome = check(file);
        EXPECT_EQ(outcome.status, 0) << file;
        EXPECT_THAT(outcome.out, StartsWith(file + ": the replay agrees in all "));
        EXPECT_EQ(outcome.err, event.empty() ? "" : std::string("pmsim: ").append(file).append(": ") + event + "\n");
    }
}

TEST_F(ReplaySamples, TheScenarioThatIsWrittenReplaysByItself) {
    for (const std::string name : {"scout-run", "recoil-left", "respawn", "duck-held-standing", "crosses-zero-x"}) {
        EXPECT_THAT(out("pmsim import " + name + ".dem --map flat.bsp -o s.json --trace t.csv && pmsim run s.json | " +
                        "pmsim diff - t.csv --columns x,y,z,vx,vy,vz --tolerance 0.13 --tolerance={x,y,z}=0.016"),
                    HasSubstr("agree"))
            << name;
    }
}

TEST_F(ReplaySamples, NoneAgreesUnderOtherRules) {
    for (const std::string file : {"walk.dem", "scout-run.dem", "recoil-left.dem", "respawn.dem", "damage-boost.log"}) {
        const Outcome outcome = check(file + " --set cvars.sv_friction=3");
        EXPECT_EQ(outcome.status, 1) << file;
        EXPECT_THAT(outcome.out, HasSubstr("and parts at record")) << file;
    }
    EXPECT_EQ(check("walk.dem --set cvars.sv_friction=3").out,
              "walk.dem: the replay agrees for 1 of 30 records, and parts at record 2, which is its frame 2\n"
              "            x          y    z         vx         vy  vz\n"
              "  recorded  100.34375  100  36.03125  21.875     0   0\n"
              "  replayed  100.3525   100  36.03125  22.749998  0   0\n"
              "  allowed: 0.016 in position and 0.13 in velocity\n"
              "  in the replay: on the ground, +forward\n"
              "  near: no entity of the map\n");
}

TEST_F(ReplaySamples, TheOlderProtocolGivesTheSameScenario) {
    EXPECT_EQ(out("pmsim import protocol-47.dem | grep -v description"),
              out("pmsim import walk.dem | grep -v description"));
}

TEST_F(ReplaySamples, ASpectatorsDemoIsRefused) {
    EXPECT_TRUE(is_refused(check("hltv.dem"), {"hltv.dem", "HLTV"}));
    EXPECT_TRUE(is_refused(shell("pmsim import hltv.dem --trace t.csv"), {"HLTV"}));
}

TEST_F(ReplaySamples, ADemoWithGapsGivesItsStatesAndCanBeViewed) {
    EXPECT_TRUE(is_refused(check("remote-server.dem"), {"cannot be replayed", "gap"}));
    EXPECT_TRUE(is_refused(shell("pmsim import remote-server.dem"), {"cannot be replayed", "--trace"}));
    const Outcome states = shell("pmsim import remote-server.dem --trace - | cut -d, -f1 | head -4");
    EXPECT_EQ(states.out, "frame\n0\n3\n6\n");
    EXPECT_THAT(states.err, HasSubstr("cannot be replayed"));
    const auto worlds_in = [&](const std::string& options) {
        return out("pmsim view remote-server.dem -o - " + options + R"( | grep -o '"worlds":..')");
    };
    EXPECT_EQ(worlds_in(""), "\"worlds\":[]\n");
    EXPECT_EQ(worlds_in("--set map=" + shell_word(source_path("scenarios/maps/course.map").string())),
              "\"worlds\":[{\n");
}

TEST_F(ReplaySamples, AnotherVersionOfTheMapGetsAWarning) {
    EXPECT_THAT(shell("pmsim import walk.dem --map other-version/flat.bsp").err, HasSubstr("another version"));
    EXPECT_EQ(shell("cp flat.bsp renamed.bsp && pmsim import walk.dem --map renamed.bsp").err, "");
}

TEST_F(ReplaySamples, ALogThatIsCutShortGivesItsWholeCommands) {
    const Outcome outcome = check("cut-short.log");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, HasSubstr("all 3 records"));
    EXPECT_THAT(outcome.err, HasSubstr("warning: cut-short.log: the log is cut short"));
}

}  // namespace
}  // namespace pmsim::test
