#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/jump_workspace.hpp"

namespace pmsim::test {
namespace {

/// `port` prints a trace in metres, with y up and the position at the feet.
class Ports : public JumpWorkspace {
protected:
    Ports() {
        write("port", R"(pmsim run "$@" --columns frame,x,y,z,vx,vy,vz,duckstate | awk -F, -v OFS=, -v OFMT=%.9g '
NR == 1 {print "frame,x,y,z,vx,vy,vz"; next}
{print $1, $2 * .0254, ($4 - ($8 == 2 ? 18 : 36)) * .0254, -$3 * .0254, $5 * .0254, $7 * .0254, -$6 * .0254}')");
        write("duck.json", jump_with(R"("description": "ducks")"));
    }

    const std::string ducking = R"( --set 'usercmds.1={"frames":19,"keys":["duck","forward"],"yaw":30}')";
    const std::string in_metres = " --scale 0.0254 --axes x,-z,y --feet";
};

TEST_F(Ports, AreReadInTheirOwnTerms) {
    static_cast<void>(
        out("pmsim run jump.json -o ours.csv" + ducking + "; sh port jump.json" + ducking + " >theirs.csv"));
    EXPECT_THAT(out("pmsim diff ours.csv theirs.csv --tolerance 0.00001" + in_metres), StartsWith("the traces agree"));
    EXPECT_THAT(out("pmsim diff ours.csv theirs.csv --columns x,y,vx,vy,vz" + in_metres),
                StartsWith("the traces agree:"));
    for (const std::string slip :
         {"--scale 0.0254 --axes x,z,y --feet", "--scale 0.0254 --axes x,-z,y", "--scale 0.025 --axes x,-z,y --feet"})
        EXPECT_EQ(shell("pmsim diff ours.csv theirs.csv --tolerance 0.01 " + slip).status, 1) << slip;
    for (const std::string axes : {"x,y", "x,x,z", "x,y,w", "x,,z", "xy,,z"})
        EXPECT_TRUE(is_refused(shell("pmsim diff ours.csv theirs.csv --axes " + axes), {"--axes"}));
    EXPECT_TRUE(is_refused(shell("pmsim diff ours.csv theirs.csv --scale 0"), {"--scale"}));
}

TEST_F(Ports, FeetAreTheOriginInSource) {
    static_cast<void>(
        out("pmsim run jump.json --set engine=source -o a.json; pmsim run jump.json --set engine=source -o a.csv"));
    EXPECT_EQ(shell("pmsim diff a.json a.csv --feet").status, 0);
    EXPECT_THAT(shell("pmsim diff a.csv a.json --feet").err, HasSubstr("leave the option out"));
}

TEST_F(Ports, PlayTheScenarioAsSetChangesIt) {
    const std::string test = "pmsim test jump.json --tolerance 0.0001" + ducking + in_metres;
    EXPECT_THAT(out("TMPDIR=. " + test + " --exec 'sh port {}'; ls | grep -c pmsim-", 1),
                EndsWith("1 passed, 0 failed\n0\n"));
    EXPECT_THAT(
        out(test + " --exec 'sh port {} --set cvars.sv_airaccelerate=9'", 1),
        AllOf(HasSubstr("first difference at frame 2"), HasSubstr("see: pmsim run jump.json --set 'usercmds.1=")));
    EXPECT_THAT(
        out("pmsim test jump.json --update && pmsim test jump.json --exec 'sh port {}' --tolerance 0.0001" + in_metres),
        EndsWith("1 passed, 0 failed\n"));
}

TEST_F(Ports, AToleranceLeavesFlagsExactUnlessItNamesOne) {
    write("a.csv", "frame,x,onground,duckstate\n1,0,1,0\n");
    write("b.csv", "frame,x,onground,duckstate\n1,1,0,0\n");
    EXPECT_THAT(out("pmsim diff a.csv b.csv --tolerance 5", 1),
                StartsWith("first difference at frame 1, in onground\n"));
    EXPECT_EQ(shell("pmsim diff a.csv b.csv --tolerance 5 --tolerance onground=1").status, 0);
    EXPECT_EQ(
        out("pmsim diff a.csv b.csv --columns x --format json", 1),
        R"({"agree":false,"a":"a.csv","b":"b.csv","rows":1,"differing_rows":1,"rows_only_in_a":0,"rows_only_in_b":0,)"
        R"("first_difference":{"frame":1,"line_a":2,"line_b":2,"columns":[{"name":"x","a":0,"b":1}]},)"
        R"("columns":[{"name":"x","differing_rows":1,"largest":1.0,"frame":1,"a":0,"b":1}],"columns_only_in_a":[],"columns_only_in_b":[]})"
        "\n");
}

TEST_F(Ports, SweepsAreComparedByCombination) {
    const std::string sweep = "pmsim sweep jump.json --vary fps_max=50,100 --vary cvars.sv_gravity=";
    static_cast<void>(out(sweep + "0,800 -o a.csv --traces a; " + sweep +
                          "0,800 --set cvars.sv_stepsize=9 -o b.jsonl --traces b; " + sweep +
                          "0,800 --set player.gravity=0.5 -o c.csv --traces c; " + sweep + "0,801 -o d.csv"));
    EXPECT_THAT(out("pmsim diff a.csv b.jsonl"), StartsWith("the sweeps agree: 4 rows"));
    EXPECT_THAT(out("pmsim diff a.csv c.csv", 1),
                StartsWith("first difference at combination 2 (fps_max=50, cvars.sv_gravity=800), in z"));
    EXPECT_THAT(out("pmsim diff a.csv d.csv --tolerance 9", 1), HasSubstr("), in cvars.sv_gravity\n"));

    EXPECT_EQ(out("pmsim diff a b"), "the folders agree: 4 traces\n");
    EXPECT_THAT(out("rm c/1.csv; pmsim diff a c", 1),
                AllOf(StartsWith("1.csv: only in a\n2.csv: first difference at frame 1"),
                      EndsWith("the folders differ in 3 of 4 traces\n")));
    EXPECT_THAT(out("pmsim diff a c --format json", 1),
                StartsWith(R"({"agree":false,"traces":[{"name":"1.csv","agree":false,"only_in":"a"})"));
    EXPECT_TRUE(is_refused(shell("mkdir e; cp jump.json e; pmsim diff e e"), {"expected traces"}));
}

TEST_F(Ports, SweepsOfAFewColumnsAreStillSweeps) {
    const std::string sweep = "pmsim sweep jump.json --vary fps_max=50,100 --columns fps_max";
    static_cast<void>(
        out(sweep + ",z -o a.csv; " + sweep + " -o b.csv; " + sweep + ",z --set player.gravity=2 -o c.csv"));
    EXPECT_THAT(out("pmsim diff a.csv c.csv", 1), HasSubstr("(fps_max=50), in z"));
    EXPECT_TRUE(is_refused(shell("pmsim diff a.csv b.csv"), {"only what was varied"}));
    EXPECT_TRUE(is_refused(shell("gzip b.csv; pmsim diff a.csv b.csv.gz"), {"b.csv.gz", "unpack"}));
}

TEST_F(Ports, GetAScriptThatHoldsWhatTheCommandLineChanged) {
    write("run.hltas", "version 1\nload_command sv_friction 4\nframes\n----------|f-----|------|0.01|0|-|30\n");
    EXPECT_THAT(out("pmsim test run.hltas --exec 'pmsim run {}' --set fps_max=50 --set cvars.sv_friction=9 "
                    "--set line.4.yaw=80 2>&1"),
                StartsWith("ok"));
    EXPECT_TRUE(is_refused(shell("pmsim optimize run.hltas --lines 4 --maximize x --set cvars.sv_friction=9 -o a.json"),
                           {"load_command", "sv_friction"}));
}

TEST_F(Ports, ExplainGivesTheWishTheRoomAndTheGain) {
    EXPECT_THAT(
        out("pmsim run jump.json --explain 2"),
        HasSubstr("wished direction (1, 0, 0), wished speed 320, capped at 30: room 30, gain 30 of at most 32\n"));
    for (const std::string engine : {"goldsrc", "source", "idtech4"}) {
        for (const std::string water : {"", R"( --set 'water.0={"mins":[-99,-99,0],"maxs":[99,99,999]}')"}) {
            EXPECT_THAT(
                out("pmsim run jump.json --explain 3 --set usercmds.0=null --set engine=" + engine + water),
                testing::ContainsRegex("acceleration.*\n +wished direction .*: room [0-9.]+, gain [0-9.]+ of at most"))
                << engine << water;
        }
    }
}

}  // namespace
}  // namespace pmsim::test
