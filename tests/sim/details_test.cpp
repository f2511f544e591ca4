#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "pmsim/formats/scenario_source.hpp"

#include "support/files.hpp"
#include "support/jump_workspace.hpp"
#include "support/played.hpp"

namespace pmsim::test {
namespace {

const std::vector<Override> in_detail{{"measure.lost", "speed_lost"}};

std::string in_engine(std::string_view engine, const std::string& members) {
    return R"({"engine": ")" + std::string(engine) + R"(", )" + members + "}";
}

double total_loss(const Played& played) {
    double total = 0;
    for (const Frame& row : played.rows) total += row.details->speed_lost;
    return total;
}

TEST(Details, ChangeNoBitOfAnyExample) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(source_path("scenarios"))) {
        if (entry.path().extension() != ".json" || entry.path().parent_path().filename() == "figures") continue;
        Scenario scenario = load_scenario(entry.path());
        const std::string plain = hash_of(scenario);
        scenario.wants_details = true;
        EXPECT_EQ(hash_of(scenario), plain) << entry.path();
    }
}

TEST(Details, AWallTakesTheSpeedOnceAndAStepTakesNone) {
    for (const char* engine : {"goldsrc", "source", "tf2", "idtech4"}) {
        const auto run_at = [&](int height) {
            return Played(
                in_engine(engine,
                          R"("cvars": {"sv_friction": 0}, "player": {"feet": [-20, 0, 0], "velocity": [200, 0, 0]},
                "brushes": [{"mins": [-99, -99, -9], "maxs": [99, 99, 0]}, {"mins": [8, -99, 0], "maxs": [99, 99, )" +
                              std::to_string(height) + R"(]}], "usercmds": [{"frames": 9}])"),
                in_detail);
        };
        EXPECT_NEAR(total_loss(run_at(8)), 0, 1) << engine;
        const Played stopped = run_at(200);
        const auto hit =
            std::ranges::max_element(stopped.rows, {}, [](const Frame& row) { return row.details->speed_lost; });
        EXPECT_EQ(hit->details->contact_normal, (Vec3{-1, 0, 0})) << engine;
        EXPECT_NEAR(hit->details->speed_lost, speed(hit[-1]), 0.15 * speed(hit[-1])) << engine;
        EXPECT_FALSE(hit->details->is_surfing) << engine;
    }
}

TEST(Details, OnlyASlopeThatIsTooSteepIsSurfed) {
    for (const char* engine : {"goldsrc", "source", "idtech4"}) {
        const auto surfs = [&](int rise) {
            const Played played(
                in_engine(engine, R"("player": {"feet": [200, 0, )" + std::to_string(rise * 5 / 6 + 8) + R"(]},
                "brushes": [{"mins": [0, -99, 0], "maxs": [1000, 99, )" +
                                      std::to_string(rise) + R"(], "descends": "+x"}],
                "usercmds": [{"seconds": 0.7}])"),
                in_detail);
            return std::ranges::count_if(played.rows, [](const Frame& row) { return row.details->is_surfing; });
        };
        EXPECT_GT(surfs(1500), 10) << engine;
        EXPECT_EQ(surfs(500), 0) << engine;
    }
}

TEST(Details, TheLineIsTheTopLevelSegment) {
    const Played played(
        R"({"usercmds": [{}, {"frames": 0}, {"repeat": 2, "usercmds": [{}, {"repeat": 1, "usercmds": [{}]}]}, {}]})",
        in_detail);
    std::vector<std::uint32_t> lines;
    lines.reserve(played.rows.size());
    for (const Frame& row : played.rows) lines.push_back(row.details->line);
    EXPECT_THAT(lines, testing::ElementsAre(0, 1, 3, 3, 3, 3, 4));
}

using OptionalColumns = JumpWorkspace;

TEST_F(OptionalColumns, AreWrittenOnlyByName) {
    EXPECT_THAT(out("pmsim run jump.json | head -1"), Not(HasSubstr("surfing")));
    EXPECT_EQ(out("pmsim run jump.json --columns frame,LINE,surfing --every 20"),
              "frame,line,surfing\n0,0,0\n20,2,0\n");
    EXPECT_THAT(out("pmsim view jump.json --plot speed_lost -o -"), HasSubstr("speed_lost"));
    EXPECT_EQ(shell("pmsim test jump.json --exec 'pmsim run {} --columns frame,x,line | sed s/,2$/,3/'").status, 1);
}

TEST(Formulas, SeeTheLastRowAndTheRunSoFar) {
    const Played played(R"json({"cvars": {"sv_gravity": 0}, "params": {"z": 5},
        "player": {"origin": [0, 0, 0], "velocity": [100, 0, 0]},
        "usercmds": [{"frames": 2},
                     {"repeat": 2, "usercmds": [{"velocity": ["2 * vx", "vx", "z"], "boost": [1, "vx", 0]}]},
                     {"origin": ["first(x, frame == 1)", "prev(x)", 0], "velocity": [0, 0, 0]}]})json");
    EXPECT_EQ(played[3].velocity, (Vec3{201, 200, 5}));
    EXPECT_EQ(played[4].velocity, (Vec3{403, 402, 5}));
    EXPECT_EQ(played[5].origin, (Vec3{1, played[3].origin.x, 0}));
}

using FormulaCommands = JumpWorkspace;

TEST_F(FormulaCommands, NameOneThatHasNoValue) {
    EXPECT_TRUE(is_refused(shell(R"(pmsim run jump.json --summary --set 'usercmds.1.boost=[0,"1/vx",0]')"),
                           {"frame 2", "usercmds.1.boost.1", "no value"}));
    EXPECT_TRUE(
        is_refused(shell(R"(pmsim validate jump.json --set 'usercmds.1.boost=[0,"vxx",0]')"), {"'vxx'", "'vx'"}));
}

TEST_F(FormulaCommands, KeepTheirTextWhenOptimisedAndBecomeNumbersWhenEmitted) {
    const std::string boost = R"( --set 'usercmds.1.boost=["vz/2",0,0]')";
    EXPECT_THAT(out("pmsim optimize jump.json --maximize x --evaluations 50 -o -" + boost),
                HasSubstr(R"("boost": ["vz/2", 0, 0])"));
    EXPECT_THAT(out("pmsim run jump.json --emit-usercmds -" + boost), HasSubstr(R"("boost": [130.16408, 0, 0])"));
}

TEST_F(FormulaCommands, AnIndexAtTheEndOfAListAddsAnItem) {
    EXPECT_EQ(out("pmsim sweep jump.json --set usercmds.2={} --set usercmds.3.frames=2 --vary usercmds.3.frames=3,4 "
                  "--set 'expect.0=frame > 24' --columns frames,passed"),
              "frames,passed\n24,0\n25,1\n");
    EXPECT_TRUE(is_refused(shell("pmsim run jump.json --set usercmds.3.frames=2"), {"from 0 to 2"}));
    EXPECT_TRUE(is_refused(shell("pmsim run jump.json --set player.feet.3=2"), {"from 0 to 2"}));
}

}  // namespace
}  // namespace pmsim::test
