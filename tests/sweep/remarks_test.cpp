#include "workspace.hpp"

namespace pmsim::test {
namespace {

class SweepRemarks : public HopWorkspace {
protected:
    static constexpr const char* gap = " scenarios/gap.json ";
};

TEST_F(SweepRemarks, ASummaryCountsTheCapsMet) {
    EXPECT_THAT(output_of(std::string("pmsim run --summary") + gap), testing::HasSubstr("\"timeouts\": 0,"));
    EXPECT_THAT(
        output_of(std::string("pmsim run --summary --set usercmds.0.seconds=0.1 --set usercmds.2.seconds=0.1") + gap),
        testing::HasSubstr("\"passed\": 0, \"timeouts\": 2,"));
}

TEST_F(SweepRemarks, NameTheSegmentThatWasCutShort) {
    const Outcome solved = shell(
        "pmsim solve scenarios/gap.json --set cvars.sv_gravity=200 --vary params.gap=100:3000 "
        "--where \"ground == 'far'\" --samples 8");
    EXPECT_EQ(solved.status, 1);
    EXPECT_THAT(solved.err, testing::HasSubstr("usercmds.2: its until meets its cap in 8 of the 8 values tried"));
    for (const std::string options : {"", "--observe ", "--traces d "}) {
        const Outcome swept =
            shell("pmsim sweep " + options + gap + "--vary cvars.sv_gravity=0,200,800 --columns timeouts | uniq");
        EXPECT_EQ(swept.out, "timeouts\n1\n0\n");
        EXPECT_THAT(swept.err, testing::HasSubstr("usercmds.2: its until meets its cap in 2 of 3 combinations"));
    }
    EXPECT_THAT(shell(std::string("pmsim sweep") + gap + "--vary cvars.sv_maxspeed=100,320").err,
                testing::HasSubstr("usercmds.0: its until meets its cap in 1 of 2 combinations"));
}

TEST_F(SweepRemarks, PassOverACapThatNoMoreTimeWouldMend) {
    const Outcome outcome = shell(std::string("pmsim sweep") + gap +
                                  "--set stop=null --vary params.gap=100,400 | rev | cut -d, -f10 | rev");
    EXPECT_EQ(outcome.out, "timeouts\n0\n1\n");
    EXPECT_EQ(outcome.err, "");
    // The player stands at a wall until the cap, and then jumps.
    const Outcome walled =
        shell("pmsim sweep scenarios/figures/f05_gaps.json --vary fps_max=20 | rev | cut -d, -f10 | rev");
    EXPECT_EQ(walled.out + walled.err, "timeouts\n1\n");
}

TEST_F(SweepRemarks, PassOverACapThatIsItselfVaried) {
    EXPECT_EQ(shell(std::string("pmsim sweep") + gap + "--vary usercmds.2.seconds=0.1,3").err, "");
}

TEST_F(SweepRemarks, SayOnceThatAnEventCameBeforeTheLastRow) {
    const auto is_said_once = [](const std::string& place) {
        return testing::MatchesRegex("pmsim: warning: " + place +
                                     ": 'jump' looks for jump only in the last row[^\n]*\n");
    };
    EXPECT_THAT(shell("pmsim sweep hop.json --vary fps_max=50,100 --measure j=jump").err, is_said_once("hop.json"));
    EXPECT_THAT(shell(R"(pmsim sweep hop.json --vary fps_max=50,100 --set 'expect=["jump"]')").err,
                is_said_once("hop.json"));
    EXPECT_THAT(shell("pmsim solve hop.json --vary fps_max=50:100 --samples 4 --where jump 2>&1 | grep warning").out,
                is_said_once("--where"));
}

TEST_F(SweepRemarks, IncludeTheObserversWarnings) {
    EXPECT_THAT(shell("pmsim sweep scenarios/jump.json --observe --set network.loss=1 --vary network.seed=1,2").err,
                testing::MatchesRegex("[^\n]*jump.json: nothing is drawn, since every packet is lost\n"));
}

TEST_F(SweepRemarks, CountThoseWhoseWorldIsEmpty) {
    EXPECT_THAT(
        shell(R"(pmsim sweep hop.json --vary 'brushes=[],[{"mins":[-9,-9,-9],"maxs":[9,9,0]}]' --vary fps_max=50,100)")
            .err,
        testing::MatchesRegex("pmsim: warning: hop.json: the world is empty[^\n]* .in 2 of 4 combinations.\n"));
}

TEST_F(SweepRemarks, CountThoseWhoDieOrStartInASolid) {
    const std::string fall = " hop.json --set fps_max=20 --set usercmds.1.frames=60 --vary params.height=";
    for (const std::string options : {"--jobs 1", "--jobs 4", "--observe"}) {
        EXPECT_EQ(shell("pmsim sweep " + options + fall + "-20,-10,0,1500,1600,1700").err,
                  "pmsim: warning: hop.json: the player dies (in 3 of 6 combinations)\n"
                  "pmsim: warning: hop.json: the player starts inside a solid (in 2 of 6 combinations)\n");
    }
    EXPECT_EQ(shell("pmsim solve --where 'time > 0' --samples 3" + fall + "0:1200").err,
              "pmsim: warning: hop.json: the player dies (in 1 of the 3 values tried)\n");
    EXPECT_EQ(shell("pmsim solve --where 'health > 0' --samples 3" + fall + "0:1200").err, "");
    EXPECT_EQ(shell("pmsim solve scenarios/jumpbug.json --vary params.height=3000:3020 --where 'count(jumpbug) > 0' "
                    "--samples 21 --precision 1")
                  .err,
              "");
}

}  // namespace
}  // namespace pmsim::test
