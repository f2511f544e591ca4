#include <algorithm>
#include <random>

#include "scenario/map/fixtures.hpp"
#include "support/blob.hpp"
#include "support/files.hpp"
#include "view/world/map_faces.hpp"

namespace pmsim::test {
namespace {

std::string bsp_error(const std::string& bytes) {
    return error_from([&] { parse_bsp(bytes, "test.bsp", MapMode::frozen); });
}

std::string error_with(BspBuilder::Lump lump, std::size_t at, std::int64_t value, std::size_t size = 4) {
    BspBuilder bsp = sample_bsp();
    put_whole(bsp.lumps[lump], at, value, size);
    return bsp_error(bsp.bytes());
}

Scenario scenario_on(const std::string& bytes, const std::string& json) {
    const Scratch scratch;
    return scenario_from(json, {{"map", scratch.write("test.bsp", bytes)}});
}

Frame end_of_walk(const std::string& bytes, int yaw) {
    const std::string walk =
        R"({"usercmds": [{"seconds": 3, "keys": ["forward"], "yaw": )" + std::to_string(yaw) + "}]}";
    return rows_of(scenario_on(bytes, walk)).back();
}

TEST(Bsp, ThePlayerStartsAboveTheStartAndMeetsItsWallsAndWater) {
    const std::string bytes = sample_bsp().bytes();
    EXPECT_EQ(scenario_on(bytes, R"({"usercmds": []})").setup.player.origin, (Vec3{-200, 0, 37}));
    const Frame at_wall = end_of_walk(bytes, 90);
    EXPECT_NEAR(at_wall.origin.y, 184 - 1.0 / 32, 1e-3);
    EXPECT_TRUE(at_wall.on_ground);
    const Scenario wading = scenario_on(bytes, R"({"player": {"feet": [300, 0, 0]}, "usercmds": [{}]})");
    EXPECT_EQ(rows_of(wading).back().water_level, 3);
}

TEST(Bsp, AModelIsRelativeToItsEntitysOrigin) {
    BspBuilder bsp = sample_bsp();
    bsp.lumps[BspBuilder::entities] += entity("func_door_rotating", key("model", "*1") + key("origin", "0 -100 0"));
    EXPECT_NEAR(end_of_walk(bsp.bytes(), 90).origin.y, 84 - 1.0 / 32, 1e-3);
}

TEST(Bsp, AClipRootOfMinusOneHasNothingToCollideWith) {
    BspBuilder bsp = sample_bsp();
    put_whole(bsp.lumps[BspBuilder::models], 64 + 40, -1);
    EXPECT_GT(end_of_walk(bsp.bytes(), 90).origin.y, 300);
}

TEST(Bsp, TheWorldsCurrentsCarryThePlayer) {
    BspBuilder bsp;
    bsp.add_model({{{{-512, -512, -512}, {512, 512, 512}}, Contents::current_minus_y}});
    const Scenario scenario =
        scenario_on(bsp.bytes(), R"({"player": {"origin": [0, 0, 0]}, "usercmds": [{"frames": 50}]})");
    EXPECT_LT(rows_of(scenario).back().origin.y, -10);
    EXPECT_THAT(error_from([&] { scenario_on(bsp.bytes(), R"({"usercmds": []})"); }), HasSubstr("player.origin"));
}

TEST(Bsp, BlueShiftsOrderOfLumpsGivesTheSameMap) {
    const std::string plain = sample_bsp().bytes();
    std::string swapped = plain;
    std::swap_ranges(swapped.begin() + 4, swapped.begin() + 12, swapped.begin() + 12);
    EXPECT_EQ(end_of_walk(swapped, 60).origin, end_of_walk(plain, 60).origin);
}

TEST(Bsp, EntityTextEndsAtAZeroAndAClassWithNoModelIsIgnored) {
    BspBuilder bsp = sample_bsp();
    bsp.lumps[BspBuilder::entities] +=
        entity("func_wall") + entity("func_pushable", key("model", "box.mdl")) + '\0' + "{";
    EXPECT_EQ(parse_bsp(bsp.bytes(), "test.bsp", MapMode::frozen).parts.solids.size(), 2);
}

TEST(Bsp, OtherEnginesAreRefusedByName) {
    EXPECT_THAT(bsp_error("VBSP"), HasSubstr("Source"));
    EXPECT_THAT(bsp_error(std::string("IBSP.\0\0\0", 8)), HasSubstr("Quake III"));
}

TEST(Bsp, Version29PlaysAs30DoesUnlessItHasQuakesHulls) {
    const std::string current = sample_bsp().bytes();
    std::string old = current;
    put_whole(old, 0, 29);
    EXPECT_EQ(end_of_walk(old, 60).origin, end_of_walk(current, 60).origin);
    EXPECT_THAT(load_map(source_path("tests/faults/maps/version-29.bsp"), MapMode::frozen).warnings, IsEmpty());
    for (const std::int64_t unused : {0, -1}) {
        BspBuilder quake = sample_bsp();
        put_whole(quake.lumps[BspBuilder::models], 48, unused);
        std::string bytes = quake.bytes();
        put_whole(bytes, 0, 29);
        EXPECT_THAT(bsp_error(bytes), HasSubstr("a Quake map"));
    }
}

TEST(Bsp, AClipRootJustPastTheLastNodeHasNothingToCollideWith) {
    const std::string pool = contents_of(source_path("tests/faults/maps/noclip-water.bsp"));
    EXPECT_EQ(end_of_walk(pool, 0).water_level, 2);

    BspBuilder bsp = sample_bsp();
    const auto count = static_cast<std::int64_t>(bsp.lumps[BspBuilder::clip_nodes].size() / 8);
    put_whole(bsp.lumps[BspBuilder::models], 64 + 40, count);
    EXPECT_GT(end_of_walk(bsp.bytes(), 90).origin.y, 300);
    EXPECT_THAT(error_with(BspBuilder::models, 64 + 40, count + 1), HasSubstr("model 1: clip node index"));
}

TEST(Bsp, ALeafWithACompilersOwnContentsIsOpenAndDry) {
    const Scenario scenario = scenario_on(contents_of(source_path("tests/faults/maps/leaf-contents-17.bsp")),
                                          R"({"usercmds": [{"seconds": 8, "keys": ["forward"]}]})");
    const Frame last = rows_of(scenario).back();
    EXPECT_GT(last.origin.x, 2400);
    EXPECT_EQ(last.water_level, 0);
}

TEST(Bsp, ALeafThatIsNoLiquidDoesNotHideAScenariosWater) {
    BspBuilder bsp;
    bsp.add_model(
        {{{{-99, -99, -99}, {99, 99, 99}}, Contents::translucent}, {{{200, 0, 0}, {264, 64, 64}}, Contents::water}});
    const Scenario scenario = scenario_on(bsp.bytes(), R"({"player": {"origin": [0, 0, 0]}, "usercmds": [{}],
        "water": [{"mins": [-99, -99, -99], "maxs": [99, 99, 99]}]})");
    EXPECT_EQ(rows_of(scenario).back().water_level, 3);
}

TEST(Bsp, ATeleportToNowhereIsWarnedOfOnce) {
    BspBuilder bsp = sample_bsp();
    const std::string teleport = entity("trigger_teleport", key("model", "*1") + key("target", "end"));
    bsp.lumps[BspBuilder::entities] += teleport + teleport;
    EXPECT_THAT(
        parse_bsp(bsp.bytes(), "test.bsp", MapMode::frozen).warnings,
        ElementsAre(AllOf(HasSubstr("test.bsp: entity text: line 4"), HasSubstr("'end'"), HasSubstr("1 more"))));
}

TEST(Bsp, AFileCutShortAnywhereIsRefused) {
    const std::string bytes = sample_bsp().bytes();
    for (std::size_t size = 0; size < bytes.size(); ++size)
        ASSERT_THAT(bsp_error(bytes.substr(0, size)), HasSubstr("test.bsp: the file is cut short")) << size;
}

TEST(Bsp, ABadDirectoryIsRefused) {
    for (const std::int64_t value : {-20LL, 0x7FFFFFF8LL}) {
        for (const std::size_t at : {12, 16}) {
            std::string bytes = sample_bsp().bytes();
            put_whole(bytes, at, value);
            EXPECT_THAT(bsp_error(bytes), HasSubstr("the plane lump"));
        }
    }
    BspBuilder bsp = sample_bsp();
    bsp.lumps[BspBuilder::clip_nodes] += 'x';
    EXPECT_THAT(bsp_error(bsp.bytes()), HasSubstr("not a whole number of records"));
    bsp.lumps[BspBuilder::models].clear();
    EXPECT_THAT(bsp_error(bsp.bytes()), HasSubstr("no model"));
}

TEST(Bsp, AnIndexOrValueOutOfRangeIsRefused) {
    EXPECT_THAT(error_with(BspBuilder::nodes, 0, 9999), HasSubstr("node 0: plane index 9999"));
    EXPECT_THAT(error_with(BspBuilder::nodes, 4, 9999, 2), HasSubstr("node index 9999"));
    EXPECT_THAT(error_with(BspBuilder::nodes, 6, -100, 2), HasSubstr("leaf index 99"));
    EXPECT_THAT(error_with(BspBuilder::clip_nodes, 0, -1), HasSubstr("clip node 0: plane index -1"));
    EXPECT_THAT(error_with(BspBuilder::clip_nodes, 4, 9999, 2), HasSubstr("clip node index 9999"));
    EXPECT_THAT(error_with(BspBuilder::clip_nodes, 4, -99, 2), HasSubstr("contents -99"));
    EXPECT_THAT(error_with(BspBuilder::models, 48, 0x7FFFFFFF), HasSubstr("model 0: clip node index"));
    EXPECT_THAT(error_with(BspBuilder::planes, 16, 6), HasSubstr("type 6"));
    EXPECT_THAT(error_with(BspBuilder::planes, 12, 0x7FC00000), HasSubstr("finite"));
    BspBuilder bsp = sample_bsp();
    bsp.lumps[BspBuilder::entities] += entity("func_wall", key("model", "*2"));
    EXPECT_THAT(bsp_error(bsp.bytes()), HasSubstr("*0 to *1, found '*2'"));
}

TEST(Bsp, ATreeThatLoopsIsRefused) {
    EXPECT_THAT(error_with(BspBuilder::nodes, 4, 0, 2), HasSubstr("loops: node 0"));
    EXPECT_THAT(error_with(BspBuilder::clip_nodes, 6, 5, 2), HasSubstr("loops: clip node"));
}

TEST(Bsp, ATreeTooDeepOrTooBushyToWalkIsRefused) {
    const auto chain_error = [](std::int64_t length, bool is_doubled) {
        BspBuilder bsp = sample_bsp();
        for (std::int64_t i = 0; i < length; ++i) {
            const std::int64_t next = i + 1 < length ? i + 1 : -2;
            put_whole(bsp.lumps[BspBuilder::clip_nodes], 8 * i + 4, next, 2);
            put_whole(bsp.lumps[BspBuilder::clip_nodes], 8 * i + 6, is_doubled ? next : -1, 2);
        }
        return bsp_error(bsp.bytes());
    };
    EXPECT_THAT(chain_error(30'000, false), HasSubstr("2048 levels"));
    EXPECT_THAT(chain_error(100, true), HasSubstr("shared parts"));
}

TEST(Bsp, RandomDamageIsRefusedOrHarmless) {
    const std::string good = sample_bsp().bytes();
    std::mt19937 random(1);
    int refused = 0;
    constexpr int trials = 300;
    for (int trial = 0; trial < trials; ++trial) {
        std::string bytes = good;
        for (int i = 0; i < 2; ++i) bytes[random() % bytes.size()] = static_cast<char>(random());
        const std::string error = error_from([&] {
            const World world(parse_bsp(bytes, "test.bsp", MapMode::frozen).parts);
            parse_bsp_faces(bytes, "test.bsp");
        });
        refused += error.starts_with("test.bsp: ") ? 1 : 0;
    }
    EXPECT_GT(refused, 0);
    EXPECT_LT(refused, trials);
}

TEST(BspFaces, AreAnticlockwiseAndInWorldCoordinates) {
    BspBuilder bsp = sample_bsp();
    bsp.lumps[BspBuilder::entities] += entity("func_ladder", key("model", "*1") + key("origin", "0 0 10"));
    const std::vector<MapFace> faces = parse_bsp_faces(bsp.bytes(), "test.bsp");
    ASSERT_EQ(faces.size(), 3);
    EXPECT_EQ(faces[0].kind, MapFace::Kind::solid);
    EXPECT_THAT(faces[0].corners,
                ElementsAre(Vec3{512, -512, 0}, Vec3{512, 512, 0}, Vec3{-512, 512, 0}, Vec3{-512, -512, 0}));
    EXPECT_EQ(faces[2].kind, MapFace::Kind::ladder);
    EXPECT_EQ(faces[2].corners[0].z, 138);
}

TEST(BspFaces, AnEntityWithNoneShowsItsBoundsAndAHugeCountIsRefused) {
    BspBuilder bsp = sample_bsp();
    put_whole(bsp.lumps[BspBuilder::models], 64 + 60, 0);
    EXPECT_EQ(parse_bsp_faces(bsp.bytes(), "test.bsp").size(), 7);
    put_whole(bsp.lumps[BspBuilder::models], 60, 0x7FFFFFFF);
    EXPECT_THAT(error_from([&] { parse_bsp_faces(bsp.bytes(), "test.bsp"); }), HasSubstr("face index 2"));
}

}  // namespace
}  // namespace pmsim::test
