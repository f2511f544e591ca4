#include "pmsim/engines/engine_info.hpp"

#include "view/view_fixture.hpp"

namespace pmsim::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST_F(ViewCommand, DrawsAPathItsWorldAndTwoCharts) {
    const std::string svg = picture("pmsim view hop.json");
    EXPECT_THAT(svg, AllOf(HasSubstr(">A hop<"), HasSubstr("goldsrc · 91 rows · 0.9 s"), HasSubstr(">speed (u/s)<"),
                           HasSubstr(">z (u)<"), HasSubstr("from the side"), HasSubstr(">jump<"), HasSubstr(">land<")));
    EXPECT_EQ(occurrences(svg, R"(class="brush")"), 1);
    EXPECT_THAT(picture("pmsim view hop.json --plot VZ"), HasSubstr(">vz (u/s)<"));
}

TEST_F(ViewCommand, PutsEachValueWhereItsAxisSays) {
    scratch.write("line.csv", "time,speed\n0,0\n1,100\n2,50\n");
    const std::string svg = picture("pmsim view line.csv");
    // The rule at time 1 has this x, and the rules at speeds 0 and 100 have these ys.
    EXPECT_THAT(svg, AllOf(HasSubstr("M496,92h0L496,240"), HasSubstr("M60,229.8h0L932,229.8"),
                           HasSubstr("M60,102.2h0L932,102.2")));
    EXPECT_THAT(svg, HasSubstr(R"(d="M68.5,229.8h0L496,102.2L923.5,166")"));
}

TEST_F(ViewCommand, KnowsEachEnginesUnitFromAScenarioOrAJsonTrace) {
    scratch.write("fall.json", R"({"usercmds": [{"seconds": 0.1}]})");
    for (const EngineInfo& engine : engines()) {
        const std::string setting = " fall.json --set engine=" + std::string(engine.name);
        const auto has_unit = HasSubstr(engine.units_per_length == 1 ? ">z (u)<" : ">z (m)<");
        EXPECT_THAT(picture("pmsim view" + setting), has_unit);
        EXPECT_THAT(picture("pmsim run --format json" + setting + " | pmsim view -"), has_unit);
    }
}

TEST_F(ViewCommand, DrawsASweepAsLinesOrAHeatMap) {
    const std::string sweep = "pmsim sweep hop.json --measure 'apex=max(z)' --vary cvars.sv_gravity=400,800,1200";
    EXPECT_THAT(picture(sweep + " | pmsim view -"), AllOf(HasSubstr(">apex<"), HasSubstr(R"(class="line")")));
    const std::string map = picture(sweep + " --vary fps_max=20,100,1 --format json | pmsim view - --plot frames");
    EXPECT_EQ(occurrences(map, R"(<path fill="#3f4fd8")"), 3);
    EXPECT_EQ(occurrences(map, R"(<path fill="#f5c211")"), 3);
    EXPECT_THAT(map, AllOf(HasSubstr("frames 18"), HasSubstr("Left blank: 3 with an error")));
    EXPECT_THAT(picture(sweep + " -o a.csv; " + sweep + " --set fps_max=20 -o b.csv; pmsim view a.csv b.csv"),
                HasSubstr(">file=b.csv<"));
}

TEST_F(ViewCommand, MarksASweepsHighestAndLowest) {
    EXPECT_THAT(picture("pmsim sweep hop.json --vary fps_max=100,20,200 | pmsim view - --plot frames"),
                AllOf(HasSubstr(">highest 180 at fps_max=200<"), HasSubstr(">lowest 18 at fps_max=20<")));
}

TEST_F(ViewCommand, FindsTheTeleportsOfATraceWithNoEvents) {
    scratch.write("t.csv", "time,x,y\n0,0,0\n0.01,3,0\n0.02,6,0\n0.03,900,500\n0.04,903,500\n0.05,906,500\n");
    EXPECT_THAT(picture("pmsim view t.csv"), HasSubstr(">teleport<"));
    scratch.write("t.csv", "time,x,y\n0,0,0\n0.01,30,0\n0.02,60,0\n0.03,90,0\n");
    EXPECT_THAT(picture("pmsim view t.csv"), Not(HasSubstr(">teleport<")));
}

TEST_F(ViewCommand, DrawsWhatAnObserverSaw) {
    EXPECT_THAT(picture("pmsim observe hop.json --method hold,first | pmsim view -"),
                AllOf(HasSubstr(">truth<"), HasSubstr(">hold<"), HasSubstr(">first<"), HasSubstr(">error<")));
    EXPECT_THAT(picture("pmsim observe hop.json --method hold,first --summary | pmsim view -"),
                AllOf(HasSubstr(">mean_error<"), HasSubstr(">hold<")));
    EXPECT_THAT(picture("pmsim sweep hop.json --observe --vary network.latency=0,0.1 | pmsim view -"),
                HasSubstr(">method=quake2<"));
}

TEST_F(ViewCommand, KeepsTextAsText) {
    const std::string view = R"(pmsim view hop.json --set 'description="</script><b> & \u0001 é"')";
    EXPECT_THAT(picture(view), AllOf(HasSubstr("&lt;/script&gt;&lt;b&gt; &amp; ? é"), Not(HasSubstr("<b>"))));
    EXPECT_EQ(occurrences(written(view, "html"), "</script>"), 2);
}

TEST_F(ViewCommand, CopesWithOneRowAndWithExtremeValues) {
    for (const char* rows : {"x\n5\n", "time,x,y,z\n0,3e38,-3e38,1e-45\n1e15,-3e38,,0\n", "time,speed\n1,\n1,\n"}) {
        scratch.write("odd.csv", rows);
        EXPECT_THAT(picture("pmsim view odd.csv"), AllOf(Not(HasSubstr("nan")), Not(HasSubstr("inf")))) << rows;
    }
}

TEST_F(ViewCommand, TheReadmesPictureIsCurrent) {
    EXPECT_TRUE(picture("pmsim view " + shell_word(source_path("scenarios/bunnyhop.json").string())) ==
                contents_of(source_path("docs/images/bunnyhop.svg")))
        << "run: pmsim view scenarios/bunnyhop.json -o docs/images/bunnyhop.svg";
}

TEST_F(ViewCommand, DrawsTheFacesOfACompiledMap) {
    const auto map = external_path("maps/surf_ski_2.bsp");
    if (!map) GTEST_SKIP() << "the external data has no maps/surf_ski_2.bsp";
    const std::string command = "pmsim view hop.json --set map=" + shell_word(map->string());
    const std::string frozen = written(command + " --set entities=frozen", "html");
    const std::string live = written(command, "html");
    for (const std::string kind : {"brush", "surface", "water", "ladder", "trigger"}) {
        const std::string layer = R"({"kind":")" + kind + R"(","corners")";
        EXPECT_EQ(occurrences(frozen, layer), 1) << kind;
        EXPECT_GE(occurrences(live, layer), 1) << kind;
    }
}

}  // namespace
}  // namespace pmsim::test
