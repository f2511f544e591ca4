#include "analysis/diff/diff_report.hpp"
#include "analysis/diff/trace_source.hpp"
#include "support/jump_workspace.hpp"
#include "support/scenarios.hpp"

namespace pmsim::test {
namespace {

const DiffRules by_time{.align = DiffRules::Align::time};

TraceDiff compared(const std::string& a, const std::string& b, const DiffRules& rules = {}) {
    return compare_traces(trace_from({bytes_of(a), "a"}), trace_from({bytes_of(b), "b"}), rules);
}

bool agree(const std::string& a, const std::string& b, const DiffRules& rules = {}) {
    return !compared(a, b, rules).first;
}

std::string refusal(const std::string& a, const std::string& b, const DiffRules& rules = {}) {
    return error_from([&] { compared(a, b, rules); });
}

TEST(Comparison, NumbersAre32BitFloats) {
    EXPECT_TRUE(agree("time,x,y\n0.03,0.1,0", "time,x,y\n0.029999999329447746,0.100000001490116,-0"));
    EXPECT_FALSE(agree("x\n1", "x\n1.0000001"));
    EXPECT_FALSE(agree("frame,x\n16777216,0", "frame,x\n16777217,0"));
}

TEST(Comparison, OnlyAnglesAreModulo360) {
    EXPECT_TRUE(agree("yaw,pitch\n-90,-0.1\n0,720", "yaw,pitch\n270,359.9\n360,0"));
    EXPECT_EQ(compared("yaw\n359", "yaw\n2").columns[0].largest, 3);
    EXPECT_FALSE(agree("yaw\n0", "yaw\n1e-20"));
    EXPECT_FALSE(agree("yaw\n90", "yaw\n90.00001"));
    EXPECT_FALSE(agree("x\n0", "x\n360"));
}

TEST(Comparison, AColumnsToleranceReplacesTheGeneralOne) {
    const std::string a = "x,y\n0,0";
    EXPECT_TRUE(agree(a, "x,y\n0.5,-0.5", {.tolerance = 0.5}));
    EXPECT_FALSE(agree(a, "x,y\n0.5,0.5", {.column_tolerances = {{"X", 1}}}));
    EXPECT_TRUE(agree(a, "x,y\n0.5,0", {.column_tolerances = {{"X", 1}}}));
    EXPECT_FALSE(agree(a, "x,y\n0.5,0", {.tolerance = 1, .column_tolerances = {{"x", 0}}}));
}

TEST(Comparison, ButtonsAreSetsAndNamesAreText) {
    EXPECT_TRUE(agree("x,buttons\n0,jump|duck", R"({"x": 0, "buttons": ["Duck", "jump"]})"));
    EXPECT_FALSE(agree("x,events\n0,jump", "x,events\n0,", {.tolerance = 1e9}));
    EXPECT_FALSE(agree("frame,ground\n1,1", "frame,ground\n1,1.0"));
    EXPECT_TRUE(agree("x,ground\n0,'=1\n0,'=2", R"({"x": 0, "ground": "=1"} {"x": 0, "ground": "'=2"})"));
    EXPECT_TRUE(agree("x,own\n0,1\n0,word", "x,own\n0,1.0\n0,word"));
    EXPECT_FALSE(agree("x,y\n0,0", "x,y\n0,", {.tolerance = 1e9}));
}

TEST(Comparison, KeepsTheFirstDifferenceAndTheLargest) {
    const TraceDiff found = compared("frame,x,y,mine\n0,0,0,0\n1,1,0,0\n2,2,0,0\n3,3,0,0\n4,4,0,0\n5,5,0,0\n6,6,0,0\n",
                                     "y,x,frame\n0,0,0\n0,1,1\n0,2,2\n0,3.5,3\n1,4,4\n0,7,5\n0,6,6\n");
    EXPECT_EQ(verdict(found) + "\n" + evidence(found), R"(first difference at frame 3, in x
A: a, line 5
B: b, line 5

   frame  x in A  x in B
   1      1       1
   2      2       2
>  3      3       3.5
   4      4       4
   5      5       7

column  differing rows  largest difference  at frame  A  B
x       2               2                   5         5  7
y       1               1                   4         0  1

rows that differ: 3 of 7
columns only in a: mine
)");
}

TEST(Comparison, RowsPairByFrameOrElseByPosition) {
    const TraceDiff gap = compared("frame,x\n0,0\n1,1\n2,2", "frame,x\n0,0\n2,2");
    EXPECT_EQ(verdict(gap), "first difference at frame 1, which b lacks");
    EXPECT_EQ(gap.pairs, 2);
    EXPECT_EQ(gap.differing_pairs, 0);
    EXPECT_TRUE(agree("frame,x\n5,0\n6,1", "x\n0\n1"));
    EXPECT_EQ(verdict(compared("x\n0", "x\n0\n1")), "first difference at row 1, which a lacks");
    EXPECT_FALSE(agree("x\n", "x\n0"));
}

TEST(Comparison, RefusesWhatItCannotCompare) {
    EXPECT_THAT(refusal("frame,x\n0,0", "frame,y\n0,0"),
                HasSubstr("share no column to compare, frame aside: they have 'frame,x' and 'frame,y'"));
    EXPECT_THAT(refusal("x\n", "x\n"), HasSubstr("have no rows"));
    EXPECT_THAT(refusal("x\n0", ""), HasSubstr("b: it is empty"));
    EXPECT_THAT(refusal("x,X\n0,0", "x\n0"), HasSubstr("'X' is given twice"));
    EXPECT_THAT(refusal("x,speed\n0,0", "x\n0", {.columns = {"speed"}}), HasSubstr("--columns: b: unknown column"));
    EXPECT_THAT(refusal("speed\n0", "speed\n0", {.column_tolerances = {{"sped", 1}}}),
                HasSubstr("did you mean 'speed'"));
    for (const std::string cell :
         {"1.2.3", "-", "-.", "1-2", "x1", "1e39", "1000000000000000000000000000000000000000"}) {
        EXPECT_THAT(refusal("x\n0\n" + cell, "x\n0\n" + cell), HasSubstr("a: line 3: column 'x': expected a number"));
    }
    EXPECT_THAT(refusal("x\n0", "x\n0\nnan"), HasSubstr("b: line 3: column 'x': expected a number"));
    EXPECT_THAT(refusal("time,x\n0,0", "x\n0", by_time), HasSubstr("b: --align time needs a time column"));
    EXPECT_THAT(refusal("time,x\n0,0\n2,0", "time,x\n1,0", by_time), HasSubstr("no time in common"));
    EXPECT_THAT(refusal("time,x\n1,0\n0,0", "time,x\n1,0", by_time), HasSubstr("a: line 3: the time goes back"));
}

TEST(Comparison, ByTimeHoldsAToBsLineWhereBothAre) {
    const std::string b = "frame,time,msec,x,yaw\n0,1,0,10,350\n1,3,2000,30,10";
    const TraceDiff same =
        compared("frame,time,msec,x,yaw\n0,0,0,99,0\n1,1.5,1,15,355\n2,3,1,30,10\n3,4,1,99,0", b, by_time);
    EXPECT_FALSE(same.first);
    EXPECT_EQ(same.pairs, 2);
    const TraceDiff off = compared("time,x\n2,21", b, by_time);
    EXPECT_EQ(verdict(off), "first difference at time 2, in x");
    EXPECT_EQ(off.columns[0].cells[1], "20");
}

TEST(Comparison, ByTimeAFlagOrAnEventMayChangeAnywhereWithinAFrame) {
    const std::string fine = "time,onground,events\n0,1,\n1,0,jump\n2,0,\n3,0,\n4,0,\n";
    const std::string coarse = "time,onground,events\n0,1,\n4,0,jump\n";
    EXPECT_TRUE(agree(fine.substr(0, fine.rfind("4,")), coarse, by_time));
    EXPECT_TRUE(agree(coarse, fine, by_time));
    EXPECT_FALSE(agree("time,onground,events\n0,1,\n2,0,land\n", coarse, by_time));
    EXPECT_FALSE(agree("time,onground\n0,1\n2.5,1\n", fine, by_time));
}

TEST(Comparison, ByTimeTheEndsMayDifferByAFrameOfTheCoarserTrace) {
    const std::string fine = "time,x\n0,0\n1,0\n2,0\n3,0\n4,0\n5,0\n6,0\n7,0\n";
    for (const std::string other : {"time,x\n0,0\n2.5,0\n5,0", "time,x\n2,0\n4,0\n6,0", "time,x\n0,0\n4,0\n8,0"}) {
        EXPECT_TRUE(agree(fine, other, by_time)) << other;
        EXPECT_TRUE(agree(other, fine, by_time)) << other;
    }
    for (const auto& [other, time] : {std::pair<std::string, std::string>{"time,x\n0,0", "2"},
                                      {"time,x\n0,0\n2,0\n4,0", "7"},
                                      {"time,x\n3,0\n5,0\n7,0", "0"},
                                      {"time,x\n", "0"}}) {
        EXPECT_EQ(verdict(compared(fine, other, by_time)), "first difference at time " + time + ", which b lacks");
        EXPECT_EQ(verdict(compared(other, fine, by_time)), "first difference at time " + time + ", which a lacks");
    }
}

TEST(Comparison, WhatIsNotKnownInRow0IsNotComparedThere) {
    const std::string names = "frame,time,x,onground,onladder,waterlevel,ground\n";
    const std::string ours = names + "0,0,0,0,0,0,\n1,1,0,1,1,2,floor";
    for (const DiffRules& rules : {DiffRules{}, by_time}) {
        EXPECT_TRUE(agree(ours, names + "0,0,0,1,1,2,floor\n1,1,0,1,1,2,floor", rules));
        EXPECT_FALSE(agree(ours, names + "0,0,5,0,0,0,\n1,1,0,1,1,2,floor", rules));
        EXPECT_FALSE(agree(ours, names + "0,0,0,0,0,0,\n1,1,0,0,1,2,floor", rules));
        EXPECT_FALSE(agree(names + "1,1,0,1,0,0,", names + "1,1,0,0,0,0,", rules));
    }
    EXPECT_TRUE(agree("x,onground\n0,0\n0,1", "x,onground\n0,1\n0,1"));
    EXPECT_TRUE(agree("time,onground\n0,0\n1,1\n2,0", "time,onground\n0,0\n2,0", by_time));
}

TEST(Comparison, APassNeedsSomeMotionToHaveBeenCompared) {
    const std::string ours = "frame,time,x,msec,buttons,onground\n0,0,0,0,,0";
    for (const std::string other :
         {"frame,time\n0,0", "frame,time,pos_x\n0,0,9", "time,msec,buttons\n0,0,", "frame,pos_x,onground\n0,9,0"}) {
        EXPECT_THAT(refusal(ours, other), HasSubstr("no motion would be compared")) << other;
        EXPECT_THAT(refusal(other, ours), HasSubstr("no motion would be compared")) << other;
    }
    EXPECT_TRUE(agree(ours, "frame,time\n0,0", {.columns = {"time"}}));
    EXPECT_TRUE(agree(ours + "\n1,1,0,0,,1", "frame,onground\n0,0\n1,1"));
    EXPECT_THAT(refusal(ours, "frame,onground\n0,0"), HasSubstr("no rows to compare"));
    EXPECT_TRUE(agree("distance,sync\n240,1", "distance,gain\n240,2"));
}

TEST(Comparison, ByTimeFramesOfNoLengthPairInOrder) {
    const std::string trace = "time,z\n0,0\n1,5\n1,23\n1,24\n2,30";
    EXPECT_TRUE(agree(trace, trace, by_time));
}

using DiffCommand = JumpWorkspace;

TEST_F(DiffCommand, EveryFormatOfARunAgrees) {
    EXPECT_EQ(out(R"(set -e; for f in csv json jsonl; do pmsim run jump.json -o "é t.$f"; done
                     pmsim diff 'é t.csv' 'é t.json'; pmsim diff - 'é t.jsonl' --align time <'é t.json')"),
              "the traces agree: 21 rows of 29 columns\nthe traces agree: 21 rows of 27 columns\n");
}

TEST_F(DiffCommand, ItsOptionsDecideWhatIsADifference) {
    const std::string diff =
        "pmsim run jump.json -o a.csv; pmsim run jump.json --set cvars.sv_gravity=799 | pmsim diff a.csv - ";
    EXPECT_THAT(out(diff, 1), StartsWith("first difference at frame 1, in z, vz\n"));
    EXPECT_THAT(out(diff + "--columns x,Y"), StartsWith("the traces agree: 21 rows of 2 columns"));
    EXPECT_THAT(out(diff + "--tolerance 0.3"), StartsWith("the traces agree within the tolerance"));
    EXPECT_THAT(out(diff + "--tolerance z=0.01 --tolerance 0.3", 1),
                StartsWith("first difference at frame 15, in z\n"));
}

TEST_F(DiffCommand, BadUsageIsRefused) {
    write("a.csv", "x\n0\n");
    EXPECT_TRUE(is_refused(shell("pmsim diff - -"), {"only one"}));
    EXPECT_TRUE(is_refused(shell("pmsim diff a.csv none.csv"), {"none.csv", "No such file"}));
    EXPECT_TRUE(is_refused(shell("pmsim diff a.csv ."), {"directory"}));
    EXPECT_TRUE(is_refused(shell("pmsim diff a.csv a.csv --tolerance -1"), {"--tolerance", "'-1'"}));
    EXPECT_TRUE(is_refused(shell("pmsim diff a.csv a.csv --align row"), {"frame or time"}));
}

}  // namespace
}  // namespace pmsim::test
