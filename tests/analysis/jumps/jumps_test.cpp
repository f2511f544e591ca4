#include "analysis/jumps/jumps.hpp"

#include <gmock/gmock.h>

#include "core/text.hpp"
#include "support/files.hpp"
#include "support/program.hpp"
#include "support/scenarios.hpp"

namespace pmsim::test {
namespace {

using enum Jump::Type;
using testing::ElementsAre;

std::vector<Jump> jumps_of(const Scenario& scenario) {
    std::vector<Jump> jumps;
    find_jumps(scenario, [&](const Jump& jump) { jumps.push_back(jump); });
    return jumps;
}

Scenario recorded_case(const std::string& name) {
    return load_scenario(source_path("tests/conformance/cs16/" + name + ".json"));
}

/// A floor at 0 that ends at x = 100, and another 40 below it.
std::vector<Jump> jumps_from(const std::string& segments, std::vector<Override> changes = {}) {
    return jumps_of(scenario_from(R"({"engine": "cs16", "player": {"feet": [0, 0, 0]},
        "brushes": [{"mins": [-999, -999, -400], "maxs": [100, 999, 0]}, {"mins": [100, -999, -400], "maxs": [9999, 999, -40]}],
        "usercmds": [{"frames": 1}, )" +
                                      segments + "]}",
                                  std::move(changes)));
}

std::vector<Jump::Type> types_from(const std::string& segments, std::vector<Override> changes = {}) {
    std::vector<Jump::Type> types;
    for (const Jump& jump : jumps_from(segments, std::move(changes))) types.push_back(jump.type);
    return types;
}

const std::string land = R"({"until": "land", "seconds": 3})";
const std::string plain_hop = R"({"keys": ["jump"]}, )" + land;
const std::string tap = R"({"keys": ["duck"]}, )" + land + ", ";
const std::string run_to_edge = R"({"until": "x > 100", "seconds": 3, "keys": ["forward"]}, )";
const std::string walk_off = R"({"until": "land", "seconds": 3, "keys": ["forward"]}, )";

void expect_cell(const NamedCell& found, std::string_view expected) {
    SCOPED_TRACE(found.name);
    if (const auto* text = std::get_if<std::string>(&found.value)) {
        EXPECT_EQ(*text, expected);
    } else if (const auto* count = std::get_if<std::uint64_t>(&found.value)) {
        EXPECT_EQ(std::to_string(*count), expected);
    } else if (const auto* number = std::get_if<float>(&found.value)) {
        EXPECT_NEAR(*number, parse_number(expected).value_or(1e9), 0.01);
    } else {
        EXPECT_EQ("", expected);
    }
}

TEST(Jumps, GiveTheWorkedRowsOfTheRecordedCases) {
    struct Row {
        const char* name;
        std::size_t index;
        std::string_view cells;
    };
    const std::vector<Row> rows{
        {"long_jump_perfect", 0,
         "302,long_jump,landed,272.87,272.87,273.71,278.79,371.56,44.99,73,301,,,48,100,92.76,0"},
        {"long_jump_perfect_100aa", 0,
         "302,long_jump,landed,273.83,273.83,274.69,278.79,377.52,44.99,73,301,,,42,100,98.73,0"},
        {"long_jump_short", 0,
         "77,long_jump,miss,253.86,259.62,253.86,277.31,371.02,44.99,74,76,0.39,260.00,5,100,93.71,0"},
        {"high_jump_block", 0,
         "82,high_jump,landed,239.50,239.50,240.25,234.05,339.28,44.99,73,81,2.13,235.00,8,100,105.22,0"},
        {"count_jump", 0, "104,count_jump,landed,277.80,277.80,278.65,295.14,383.97,44.99,73,1,,,8,100,88.83,0"},
        {"standup_bhop_and_bhop", 0,
         "62,long_jump,landed,245.85,245.85,246.52,273.71,295.24,44.99,73,61,,,10,19.44,21.53,0"},
        {"standup_bhop_and_bhop", 1, "135,standup_bhop,landed,206.19,206.19,208.01,295.24,295.24,35.54,59,1,,,0,0,0,0"},
        {"standup_bhop_and_bhop", 2, "194,bhop,landed,247.64,248.48,247.64,295.24,373.64,33.44,65,1,,,8,100,78.40,0"},
        {"bhop_cap", 0, "62,long_jump,landed,239.96,239.96,240.13,273.71,364.23,44.99,67,61,,,6,100,90.52,0"},
        {"bhop_cap", 1, "129,bhop,landed,193.97,194.48,193.97,365.43,365.43,34.63,59,1,,,6,98.28,87.40,123.81"},
        {"ladder_jump", 0,
         "93,ladder_jump,landed,211.35,212.30,211.35,69.92,299.80,93.86,102,0,,,83,99.01,231.91,2.03"},
        {"jumpbug", 0, "109,jumpbug,landed,68.10,68.10,68.15,200.00,200.00,44.58,67,0,,,0,0,0,146.11"},
    };
    for (const Row& row : rows) {
        SCOPED_TRACE(row.name);
        Record record = record_of(jumps_of(recorded_case(row.name)).at(row.index), jump_columns());
        std::erase_if(record, [](const NamedCell& cell) { return cell.name == "time" || cell.name == "rise"; });
        const std::vector<std::string_view> cells = split(row.cells, ',');
        ASSERT_EQ(record.size(), cells.size());
        for (std::size_t i = 0; i < cells.size(); ++i) expect_cell(record[i], cells[i]);
    }
}

TEST(Jumps, StrafesAlternateAndAddUpToTheirJump) {
    // A miss, whose rows below the take-off's level are left out.
    const Jump jump = jumps_of(recorded_case("long_jump_short")).at(0);
    SpeedChanges total;
    for (std::size_t i = 0; i < jump.strafes.size(); ++i) {
        const JumpStrafe& strafe = jump.strafes[i];
        EXPECT_EQ(strafe.number, i + 1);
        EXPECT_EQ(strafe.side == jump.strafes[0].side, i % 2 == 0);
        total.frames += strafe.changes.frames;
        total.gain += strafe.changes.gain;
    }
    EXPECT_EQ(total.frames, jump.air_frames - 1);
    EXPECT_NEAR(total.gain, jump.changes.gain, 1e-9);
}

TEST(JumpType, AHopFollowsWithinTenFramesOnTheGround) {
    const std::vector<Jump> quick = jumps_from(plain_hop + R"(, {"frames": 9}, )" + plain_hop);
    EXPECT_EQ(quick.at(1).type, bhop);
    EXPECT_EQ(quick.at(1).ground_frames, 10);
    EXPECT_THAT(types_from(plain_hop + R"(, {"frames": 10}, )" + plain_hop), ElementsAre(long_jump, long_jump));
}

TEST(JumpType, TapsAreCounted) {
    EXPECT_THAT(types_from(tap + plain_hop), ElementsAre(count_jump));
    EXPECT_THAT(types_from(tap + tap + plain_hop), ElementsAre(double_count_jump));
    EXPECT_THAT(types_from(tap + tap + tap + plain_hop), ElementsAre(multi_count_jump));
    EXPECT_THAT(types_from(tap + R"({"seconds": 0.2}, )" + tap + plain_hop), ElementsAre(count_jump));
}

TEST(JumpType, ADropColoursWhatFollows) {
    EXPECT_THAT(types_from(walk_off + plain_hop), ElementsAre(weird_jump));
    EXPECT_THAT(types_from(walk_off + tap + tap + plain_hop), ElementsAre(drop_count_jump));
    EXPECT_THAT(types_from(run_to_edge + plain_hop + ", " + plain_hop), ElementsAre(long_jump, drop_bhop));
}

TEST(JumpType, DuckingColoursAHop) {
    const std::string ducked_hop = R"({"keys": ["jump", "duck"]}, {"until": "land", "seconds": 3, "keys": ["duck"]})";
    EXPECT_THAT(types_from(ducked_hop + ", " + ducked_hop), ElementsAre(long_jump, duck_bhop));
    EXPECT_THAT(types_from(ducked_hop + ", " + plain_hop), ElementsAre(long_jump, standup_bhop));
}

TEST(JumpType, AHopMayFollowALadder) {
    const Override ladder{"ladders", R"([{"mins": [10, -32, 0], "maxs": [20, 32, 200]}])"};
    EXPECT_THAT(types_from(R"({"seconds": 0.1, "keys": ["jump"]}, )" + land + ", " + plain_hop,
                           {ladder, {"player.feet.2", "50"}}),
                ElementsAre(ladder_jump, ladder_bhop));
}

TEST(JumpResult, TheEndOfTheRunCutsAJumpOrShowsAMiss) {
    const Jump cut = jumps_from(R"({"keys": ["jump"]}, {"frames": 9})").at(0);
    EXPECT_EQ(cut.result, Jump::Result::cut);
    EXPECT_EQ(cut.air_frames, 11);
    EXPECT_FALSE(cut.distance || cut.distance_raw || cut.distance_corrected || cut.rise);

    const Jump miss = jumps_from(run_to_edge + R"({"keys": ["jump"]}, {"until": "z < 30", "seconds": 3})").at(0);
    EXPECT_EQ(miss.result, Jump::Result::miss);
    EXPECT_EQ(miss.distance, miss.distance_corrected);
    EXPECT_NEAR(miss.distance.value(), 32 + miss.prespeed * 0.6708, 0.1);
    EXPECT_FALSE(miss.distance_raw || miss.rise);
}

TEST(JumpResult, ALandingOnALowerBlockIsADropWithItsOwnDistanceAndGap) {
    const std::string blocks = R"({"engine": "cs16", "player": {"feet": [-400, 0, 0]},
        "brushes": [{"mins": [-512, -64, -600], "maxs": [0, 64, 0]}, {"mins": [200, -64, -600], "maxs": [240, 64, -32]},
                    {"mins": [9000, -64, -600], "maxs": [9001, 64, 0]}],
        "usercmds": [{"until": "x > 12", "seconds": 3, "keys": ["forward"]}, {"keys": ["forward", "jump"]},
                     {"until": "land", "seconds": 2, "keys": ["forward", "duck"]}]})";
    for (const char* next_block : {"9000", "260"}) {
        const Jump jump = jumps_of(scenario_from(blocks, {{"brushes.2.mins.0", next_block}})).at(0);
        EXPECT_EQ(jump.result, Jump::Result::drop);
        EXPECT_NEAR(jump.distance.value(), 206.74, 0.01);
        EXPECT_NEAR(jump.rise.value(), -32, 0.01);
        EXPECT_NEAR(jump.edge.value(), 2.08, 0.01);
        EXPECT_NEAR(jump.block.value(), 200, 0.01);
        EXPECT_EQ(jump.air_frames, 82);
    }
}

TEST(JumpResult, OnlyAFloorShortOfABlockWithinReachIsAMiss) {
    const auto result_before = [](const std::string& top) {
        const Override far{"brushes", R"([{"mins": [-999, -999, -400], "maxs": [100, 999, 0]},
            {"mins": [100, -999, -400], "maxs": [999, 999, -40]}, {"mins": [600, -999, -400], "maxs": [999, 999, )" +
                                          top + "]}]"};
        return jumps_from(run_to_edge + plain_hop, {far}).at(0).result;
    };
    EXPECT_EQ(result_before("0"), Jump::Result::miss);
    EXPECT_EQ(result_before("-8"), Jump::Result::miss);
    EXPECT_EQ(result_before("500"), Jump::Result::drop);
    EXPECT_EQ(result_before("-40"), Jump::Result::drop);
}

TEST(JumpResult, ATeleportCutsAJump) {
    const Override teleport{"teleports",
                            R"([{"mins": [-9, -9, 100], "maxs": [9, 9, 120], "destination": [-500, 0, 0]}])"};
    const std::vector<Jump> jumps = jumps_from(plain_hop, {teleport});
    ASSERT_EQ(jumps.size(), 1);
    EXPECT_EQ(jumps[0].result, Jump::Result::cut);
}

TEST(JumpResult, SoDoesASegmentThatPlacesThePlayer) {
    const std::vector<Jump> jumps = jumps_from(R"({"keys": ["jump"]}, {"origin": [-900, 0, 60]}, )" + land);
    ASSERT_EQ(jumps.size(), 1);
    EXPECT_EQ(jumps[0].result, Jump::Result::cut);
}

TEST(JumpResult, WithoutGravityTheRawDistanceStands) {
    const Jump jump = jumps_from(R"({"keys": ["jump"]}, {"boost": [400, 0, -300], "until": "land", "seconds": 3})",
                                 {{"cvars.sv_gravity", "0"}, {"player.feet.0", "110"}})
                          .at(0);
    EXPECT_EQ(jump.result, Jump::Result::landed);
    EXPECT_NEAR(jump.rise.value(), -40, 0.01);
    EXPECT_EQ(jump.distance, jump.distance_raw);
    EXPECT_FALSE(jump.distance_corrected);
}

TEST(JumpGap, IsTheSameInEveryDirection) {
    const std::string islands = R"({"engine": "cs16", "player": {"feet": [0, 0, 0]}, "params": {"depth": 0},
        "brushes": [{"mins": [-200, -200, -99], "maxs": [200, 200, 0]}, {"mins": [-999, -999, -99], "maxs": [999, 999, "-depth"]},
                    {"mins": [350, -99, -99], "maxs": [999, 99, 0]}, {"mins": [-999, -99, -99], "maxs": [-350, 99, 0]},
                    {"mins": [-99, 350, -99], "maxs": [99, 999, 0]}, {"mins": [-99, -999, -99], "maxs": [99, -350, 0]}],
        "usercmds": [{"until": "hypot(x, y) > 205", "seconds": 3, "keys": ["forward"]}, )" +
                                plain_hop + "]}";
    for (const char* yaw : {"0", "90", "180", "270"}) {
        SCOPED_TRACE(yaw);
        const Jump shallow = jumps_of(scenario_from(islands, {{"player.yaw", yaw}, {"params.depth", "69"}})).at(0);
        EXPECT_EQ(shallow.type, long_jump);
        EXPECT_NEAR(shallow.block.value(), 150, 0.01);
        EXPECT_NEAR(shallow.edge.value(), 216 - 206.25, 1.25);
        EXPECT_EQ(jumps_of(scenario_from(islands, {{"player.yaw", yaw}, {"params.depth", "71"}})).at(0).type,
                  high_jump);
    }
}

TEST(JumpGap, HasAnEdgeButNoWidthWithoutAFarSide) {
    const Jump jump = jumps_from(run_to_edge + plain_hop).at(0);
    EXPECT_TRUE(jump.edge);
    EXPECT_FALSE(jump.block);
}

TEST(JumpsCommand, WritesTheHeaderAloneWithoutAJump) {
    const Outcome outcome = run_pmsim({"jumps", "-"}, R"({"usercmds": [{"frames": 5}]})");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out,
              "frame,time,type,result,distance,distance_raw,distance_corrected,rise,prespeed,max_speed,height,"
              "air_frames,ground_frames,edge,block,strafes,sync,gain,loss\n");
}

TEST(JumpsCommand, WritesNullForAnEmptyCell) {
    EXPECT_THAT(run_pmsim({"jumps", "scenarios/jump.json", "--format", "json"}).out,
                testing::AllOf(testing::HasSubstr(R"("jumps": [)"), testing::HasSubstr(R"("edge": null)")));
}

TEST(JumpsCommand, ListsStrafesByTheSideOfTheWish) {
    const Outcome outcome = run_pmsim({"jumps", "-", "--strafes"}, R"({
        "player": {"feet": [0, 0, 0], "velocity": [200, 0, 0]}, "brushes": [{"mins": [-99, -99, -9], "maxs": [999, 99, 0]}],
        "usercmds": [{"keys": ["jump"]}, {"frames": 3, "sidemove": -400}, {"frames": 2}, {"frames": 4, "sidemove": 400}]})");
    EXPECT_THAT(outcome.out, testing::MatchesRegex("jump_frame,strafe,side,frames,sync,gain,loss\n"
                                                   "1,1,left,5,20,[0-9.]+,0\n1,2,right,4,[0-9.,]+\n"));
}

TEST(JumpsCommand, RefusesAnEngineWithAnotherPlayer) {
    for (const EngineInfo& engine : engines()) {
        const std::string name(engine.name);
        const Outcome outcome =
            run_pmsim({"jumps", "-", "--set", "engine=" + name}, R"({"usercmds": [{"frames": 1}]})");
        if (name != "idtech4" && name != "cryengine") {
            EXPECT_EQ(outcome.status, 0) << name;
        } else {
            EXPECT_TRUE(is_refused(outcome, {"GoldSrc", name}));
        }
    }
}

}  // namespace
}  // namespace pmsim::test
