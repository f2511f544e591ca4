#include <fmt/format.h>

#include "view/view_fixture.hpp"

namespace pmsim::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class ViewComparison : public ViewCommand {
protected:
    [[nodiscard]] std::string picture_of(const std::string& a, const std::string& b) const {
        scratch.write("a.csv", a);
        scratch.write("b.csv", b);
        return picture("pmsim view a.csv b.csv");
    }
};

TEST_F(ViewComparison, MarksTheFirstDifference) {
    EXPECT_THAT(picture("pmsim view hop.json --vary cvars.sv_gravity=800,400"),
                AllOf(HasSubstr("First difference at frame 11, in z, vz"), HasSubstr(R"(<circle class="difference")")));
    EXPECT_THAT(picture_of("x,ground\n0,p\n0,q\n", "x,ground\n0,p\n0,\n"),
                HasSubstr("at row 1, in ground: ground is 'q' in a.csv and '' in b.csv"));
}

TEST_F(ViewComparison, GivesTheVerdictOfDiff) {
    const std::vector<std::pair<std::string, std::string>> pairs{
        {"time,x,yaw\n0,1,-90\n0.1,0.1,0\n", "time,yaw,x\n0,270,1\n0.100000001,0,0.10000000001\n"},
        {"time,x,onground\n0,0,0\n1,0,1\n", "time,x,onground\n0,0,1\n1,0,1\n"},
        {"time,x\n0,0\n1,0\n", "time,x\n0,0\n"},
        {"time,x\n0,0\n3,6\n6,0\n", "time,x\n0,0\n2,4\n4,8\n6,0\n"},
        {"frame,time,x\n0,0,1\n1,1,1\n2,2,1\n3,3,1\n", "frame,time,x\n0,0,1\n3,3,1\n"},
    };
    for (const auto& [a, b] : pairs) {
        const std::string svg = picture_of(a, b);
        const std::string report = shell("pmsim diff a.csv b.csv").out;
        // The picture has a capital letter.
        EXPECT_THAT(svg, HasSubstr(report.substr(1, report.find('\n') - 1))) << a << b;
    }
}

TEST_F(ViewComparison, SaysWhenNothingCanBeCompared) {
    EXPECT_THAT(picture_of("time,x\n0,0\n1,0\n", "time,y\n0,0\n1,4\n"),
                AllOf(HasSubstr("Not compared: a.csv and b.csv share no column"), Not(HasSubstr("agree"))));
}

TEST_F(ViewComparison, LooksPastARoundedClockNearRatesAndALateStart) {
    EXPECT_THAT(picture_of("time,x\n0,0\n0.004,1\n0.008,2\n0.012,3\n", "time,x\n0,0\n0,1\n0.01,2\n0.01,3\n"),
                HasSubstr("Apart from time, the traces agree"));
    for (const std::string rates : {"100,101", "100,101,50", "100,50,101"})
        EXPECT_THAT(picture("pmsim view hop.json --vary fps_max=" + rates), HasSubstr("At equal times, first"));
    for (const std::string columns : {"1-", "2-"}) {
        EXPECT_THAT(
            picture("pmsim run hop.json | sed 2d | cut -d, -f" + columns + " > late.csv; pmsim view hop.json late.csv"),
            HasSubstr("At equal times, the traces agree"));
    }
}

TEST_F(ViewComparison, FindsRowsThatAreMissing) {
    EXPECT_THAT(picture("pmsim run hop.json | sed 22,71d > gap.csv; pmsim view hop.json gap.csv"),
                HasSubstr("First difference at frame 20, which gap.csv lacks"));
}

TEST_F(ViewComparison, LooksPastAClockThatIsASumOfFloats) {
    std::string exact = "frame,time,x\n";
    std::string summed = exact;
    float clock = 0;
    for (int frame = 0; frame < 3000; ++frame, clock += 0.01F) {
        exact += fmt::format("{},{},{}\n", frame, frame / 100.0, 3 * frame);
        summed += fmt::format("{},{},{}\n", frame, clock, frame == 2500 ? 7 : 3 * frame);
    }
    EXPECT_THAT(picture_of(exact, summed),
                HasSubstr("Apart from time, first difference at frame 2500, in x: x is 7500 in a.csv and 7 in b.csv"));
}

TEST_F(ViewComparison, AlsoComparesTwoRatesAtEqualTimes) {
    const std::string fast = "time,x\n0,0\n2,4\n4,8\n6,0\n";
    EXPECT_THAT(picture_of("time,x\n0,0\n3,6\n6,0\n", fast), HasSubstr("At equal times, the traces agree"));
    EXPECT_THAT(picture_of("time,x\n0,0\n3,7\n6,0\n", fast),
                HasSubstr("At equal times, first difference at time 3, in x, between a.csv and b.csv"));
}

TEST_F(ViewComparison, FindsNoDifferenceBetweenARunAndItsTraceInAnyFormatOrAPipe) {
    EXPECT_THAT(picture("for f in csv json jsonl; do pmsim run hop.json -o t.$f; done; pmsim view hop.json t.*"),
                HasSubstr("The runs agree with hop.json"));
    EXPECT_THAT(picture("pmsim run hop.json | pmsim view - <(cat t.jsonl)"), HasSubstr("The traces agree: 91 rows"));
}

TEST_F(ViewComparison, NamesTheEarliestAmongSeveralRuns) {
    scratch.write("a.csv", "frame,x\n0,0\n1,1\n2,2\n");
    scratch.write("b.csv", "frame,x\n0,0\n1,1\n2,5\n");
    scratch.write("c.csv", "frame,x\n0,0\n1,4\n2,2\n");
    EXPECT_THAT(picture("pmsim view a.csv b.csv c.csv"), HasSubstr("at frame 1, in x: x is 1 in a.csv and 4 in c.csv"));
}

TEST_F(ViewComparison, ComparesRowsThatThinningDrops) {
    std::string rows = "time,x\n";
    for (int i = 0; i < 20000; ++i) rows += std::to_string(i) + "," + std::to_string(2 * i) + "\n";
    std::string changed = rows;
    changed.replace(rows.find("\n777,1554"), 9, "\n777,1555");
    EXPECT_THAT(picture_of(rows, changed),
                AllOf(HasSubstr("of 40,000 rows"), HasSubstr("at row 777, in x: x is 1554")));
}

}  // namespace
}  // namespace pmsim::test
