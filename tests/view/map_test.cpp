#include "view/view_fixture.hpp"

namespace pmsim::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class ViewMap : public ViewCommand {
protected:
    ViewMap() {
        for (const std::string name : {"course.map", "works.map", "gadgets.bsp"})
            scratch.write(name, contents_of(source_path("scenarios/maps/" + name)));
    }
};

TEST_F(ViewMap, DrawsAMapFromAbove) {
    EXPECT_THAT(picture("pmsim view course.map"),
                AllOf(HasSubstr("goldsrc · 6 entities · 1152 × 256 × 272 u"), HasSubstr("y (u), from above"),
                      HasSubstr(">water<"), HasSubstr(">start<"), HasSubstr(R"(class="level")")));
    EXPECT_THAT(picture("pmsim view course.map --set engine=cryengine"), HasSubstr("y (m), from above"));
}

TEST_F(ViewMap, ChoosesAnEngineThatOpensTheMap) {
    EXPECT_THAT(picture("pmsim view gadgets.bsp"), HasSubstr("source · 61 entities"));
    EXPECT_THAT(picture("pmsim view gadgets.bsp --set engine=tf2"), HasSubstr("tf2 · 61 entities"));
}

TEST_F(ViewMap, NeedsNoStart) {
    const Outcome outcome = shell("sed s/info_player_start/info_target/ course.map > a.map; pmsim view a.map -o a.svg");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    EXPECT_THAT(scratch.read("a.svg"), Not(HasSubstr(">start<")));
}

TEST_F(ViewMap, PaintsFloorsByHeightAndLeavesOutTheRoof) {
    scratch.write("room.json", R"({"player": {"feet": [0, 0, 0]}, "brushes": [
        {"mins": [-256, -256, -16], "maxs": [256, 256, 0]}, {"mins": [64, 64, 0], "maxs": [128, 128, 40]},
        {"mins": [-256, -256, 200], "maxs": [256, 256, 216]}]})");
    const std::string svg = picture("pmsim view room.json");
    EXPECT_THAT(svg, AllOf(HasSubstr("What is above z = 199 is left out."), HasSubstr(">z 0<"), HasSubstr(">40 u<")));
    EXPECT_EQ(occurrences(svg, R"(class="level")"), 2);
    EXPECT_LT(svg.find(R"(class="level" fill="#3f4fd8")"), svg.find(R"(class="level" fill="#f5c211")"));
}

TEST_F(ViewMap, StandsBehindATrace) {
    EXPECT_THAT(picture("pmsim run hop.json | pmsim view course.map -"),
                AllOf(HasSubstr("91 rows"), HasSubstr(R"(class="brush")")));
}

TEST_F(ViewMap, GivesTheSameBytesFromAnyFolder) {
    EXPECT_TRUE(written("pmsim view works.map", "html") == written("pmsim view \"$PWD/works.map\"", "html"));
}

TEST_F(ViewMap, RefusesWhatNeedsARun) {
    const auto view = [&](const std::string& words) { return shell("pmsim view -o a.html " + words); };
    EXPECT_TRUE(is_refused(view("course.map works.map"), {"works.map", "only one map"}));
    EXPECT_TRUE(is_refused(view("course.map hop.json"), {"course.map", "--set map=FILE"}));
    EXPECT_TRUE(is_refused(view("course.map --plot z"), {"--plot", "no input"}));
    EXPECT_TRUE(is_refused(view("course.map --vary fps_max=20,50"), {"--vary", "course.map has no input"}));
}

}  // namespace
}  // namespace pmsim::test
