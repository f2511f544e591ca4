#include "scenario/map/fixtures.hpp"
#include "support/files.hpp"

namespace pmsim::test {
namespace {

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

std::string world_of(const std::string& brushes) { return entity("worldspawn", brushes); }

TEST(MapSource, EveryFormOfAFileGivesTheSameBrush) {
    const std::string plain = world_of(box_brush(cube));
    const std::string valve = replaced(plain, "0 0 0 1 1", "[ 1 0 0 -0 ] [ 0 1.1e-16 -1 0 ] 0 1 1 ");
    for (const std::string& text : {
             plain,
             valve,
             replaced(plain, " 1 1\n", " 1 1 0 0 0\n"),
             replaced(valve, "1 1 \n", "1 1 0 0 0\n"),
             replaced(plain, "\n", "\r\n"),
             replaced(plain, "\n", " // a \"comment\" }\n"),
             replaced(replaced(plain, "( ", "("), " )", ")"),
             replaced(plain, "WALL", "{FENCE"),
             replaced(plain, "WALL", "-0TILE"),
             "\xEF\xBB\xBF" + plain.substr(0, plain.size() - 1),
             world_of(key("wad", "C:\\caf\xE9\\") + key("message", "{ // }") + box_brush(cube)),
         }) {
        const Map map = map_from(text);
        ASSERT_EQ(map.parts.solids.size(), 1) << text;
        EXPECT_EQ(map.parts.solids[0].shape.bounds, (Box64{{0, 0, 0}, {64, 64, 64}})) << text;
        EXPECT_THAT(map.warnings, IsEmpty());
    }
}

TEST(MapSource, PointsAreNotRoundedAndAreScaled) {
    const std::string text =
        world_of(box_brush({{0.25, 0, 0}, {64, 64, 64}})) + entity("info_player_start", key("origin", "8 8 100"));
    const Map map = parse_map_text(text, "test.map", MapMode::frozen, 0.5);
    EXPECT_EQ(map.bounds, (Box64{{0.125, 0, 0}, {32, 32, 32}}));
    EXPECT_EQ(map.starts.at(0).origin, (Vec3{4, 4, 50}));
}

TEST(MapSource, TexturesDecideWhatAWorldBrushIs) {
    using enum Contents;
    const std::vector<std::pair<std::string, Contents>> liquids{{"!cur_0", current_plus_x},
                                                                {"!CUR_90", current_plus_y},
                                                                {"!cur_180", current_minus_x},
                                                                {"!cur_270", current_minus_y},
                                                                {"!cur_up", current_up},
                                                                {"!cur_dwn", current_down},
                                                                {"!LAVA1", lava},
                                                                {"*lava", lava},
                                                                {"!slime", slime},
                                                                {"*SLIME0", slime},
                                                                {"!pool", water},
                                                                {"*04", water}};
    for (const auto& [texture, contents] : liquids) {
        const WorldParts parts = map_from(entity("func_detail", box_brush(cube, texture))).parts;
        EXPECT_THAT(parts.solids, IsEmpty());
        EXPECT_EQ(parts.liquids.at(0).contents, contents) << texture;
    }
    for (const char* texture : {"CLIP", "NULL", "BEVEL", "sky", "AAATRIGGER"})
        EXPECT_EQ(map_from(entity("func_group", box_brush(cube, texture))).parts.solids.size(), 1) << texture;
    for (const char* texture : {"ORIGIN", "hint", "Skip"}) {
        std::string brush = box_brush(cube, "!pool");
        EXPECT_THAT(map_from(world_of(brush.replace(brush.rfind("!pool"), 5, texture))).parts.liquids, IsEmpty());
    }
}

TEST(MapSource, AnEntityIsNeitherShiftedNorTurned) {
    const std::string hinge = box_brush({{100, 0, 0}, {108, 8, 8}}, "ORIGIN");
    const WorldParts parts = parts_of("func_door_rotating", key("origin", "104 4 4") + key("angle", "90") + hinge);
    ASSERT_EQ(parts.solids.size(), 1);
    EXPECT_EQ(parts.solids[0].shape.bounds, (Box64{{0, 0, 0}, {64, 64, 64}}));
}

TEST(MapSource, AVolumeTakesItsContentsFromItsSkinWhateverItsTexture) {
    const WorldParts parts = parts_of("func_water", key("skin", "-3") + box_brush(cube, "!lava"));
    ASSERT_EQ(parts.liquids.size(), 2);
    EXPECT_EQ(parts.liquids[0].contents, Contents::water);
}

TEST(MapSource, ATriggerOfSeveralBrushesFiresOnceInAFrame) {
    const Scratch scratch;
    const std::string brushes = box_brush(cube) + box_brush({{-64, -64, -64}, {32, 32, 32}});
    const std::string map = scratch.write("push.map", entity("trigger_push", key("speed", "250") + brushes));
    const Scenario scenario = scenario_from(R"({"player": {"origin": [0, 0, 0]}, "usercmds": [{}]})", {{"map", map}});
    EXPECT_EQ(rows_of(scenario).back().base_velocity.x, 250);
}

TEST(MapSource, AFlatFaceOrBrushIsSkippedWithAWarning) {
    const std::string on_a_line = "{\n( 0 0 0 ) ( 0.1 0.2 0.3 ) ( 0.3 0.6 0.9 ) WALL 0 0 0 1 1\n";
    const Map map = map_from(world_of(on_a_line + box_brush(cube).substr(2) + box_brush({{0, 0, 0}, {64, 64, 0}})));
    EXPECT_EQ(map.parts.solids.size(), 1);
    EXPECT_THAT(map.warnings, ElementsAre(HasSubstr("line 4: skipped a face"), HasSubstr("line 12: skipped a brush")));
}

TEST(MapSource, BadTextIsRefusedWithItsLine) {
    const std::string good = world_of(box_brush(cube));
    EXPECT_THAT(map_error(""), HasSubstr("test.map: expected a map"));
    EXPECT_THAT(map_error(replaced(good, "( 64 65 64 )", "( 64 six 64 )")), HasSubstr("line 4: expected a number"));
    EXPECT_THAT(map_error(replaced(good, "( 64 65 64 )", "( 64 1e9 64 )")), HasSubstr("limit"));
    EXPECT_THAT(map_error(world_of("{\npatchDef2\n{")), HasSubstr("Quake III"));
    EXPECT_THAT(map_error(world_of("{\nbrushDef\n{")), HasSubstr("Quake III"));
    EXPECT_THAT(map_error("Version 2\n" + good), HasSubstr("Doom 3"));
    EXPECT_THAT(map_error("versioninfo\n{"), HasSubstr("Source"));
    EXPECT_THAT(map_error(std::string("\xFF\xFE{\0", 4)), HasSubstr("UTF-16"));
    for (std::size_t size = 1; size < good.size() - 1; ++size)
        EXPECT_THAT(map_error(good.substr(0, size)), HasSubstr("test.map: line ")) << size;
}

TEST(MapSource, TooManyFacesOrKeysAreRefused) {
    std::string faces;
    std::string keys;
    for (int i = 0; i < 257; ++i) faces += "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) WALL 0 0 0 1 1\n";
    for (int i = 0; i < 4096; ++i) keys += key("a", "b");
    EXPECT_THAT(map_error(world_of("{" + faces + "}")), HasSubstr("limit of 256 planes"));
    EXPECT_THAT(map_error(world_of(keys)), HasSubstr("limit of 4096 keys"));
}

TEST(MapSource, EveryEngineStartsOneUnitAboveTheStartAndLandsOnTheFloor) {
    const std::string course = source_path("scenarios/maps/course.map").string();
    for (const EngineInfo& engine : engines()) {
        const std::vector<Frame> rows = rows_of(scenario_from(R"({"usercmds": [{"seconds": 1}]})",
                                                              {{"engine", std::string(engine.name)}, {"map", course}}));
        EXPECT_NEAR(rows.front().origin.x, -400 * engine.map_scale, 1e-4) << engine.name;
        EXPECT_NEAR(rows.front().origin.z, 37 * engine.map_scale, 1e-4) << engine.name;
        EXPECT_TRUE(rows.back().on_ground) << engine.name;
    }
}

TEST(MapSource, EveryEngineWalksTheWayThatTheStartFaces) {
    const std::string map = source_path("tests/faults/maps/spawn-yaw.map").string();
    for (const EngineInfo& engine : engines()) {
        const Frame last = rows_of(scenario_from(R"({"usercmds": [{"seconds": 0.8, "keys": ["forward"]}]})",
                                                 {{"engine", std::string(engine.name)}, {"map", map}}))
                               .back();
        EXPECT_GT(last.origin.y, 10 * engine.map_scale) << engine.name;
        EXPECT_NEAR(last.origin.x, -400 * engine.map_scale, 1e-3) << engine.name;
    }
}

TEST(RealMapFiles, EachLoadsWithEitherLineEnd) {
    const auto folder = external_path("maps");
    if (!folder) GTEST_SKIP() << "the external data has no maps";
    int count = 0;
    for (const auto& entry : std::filesystem::directory_iterator(*folder)) {
        if (!is_map_file(entry)) continue;
        ++count;
        const Map map = load_map(entry, MapMode::frozen);
        EXPECT_FALSE(map.parts.solids.empty() || map.starts.empty()) << entry.path();
        EXPECT_THAT(map.warnings, IsEmpty());
        if (entry.path().extension() == ".bsp" || entry.file_size() > 100'000) continue;
        EXPECT_EQ(describe_map(map_from(replaced(contents_of(entry), "\n", "\r\n"))), describe_map(map));
    }
    EXPECT_GT(count, 0) << *folder << " holds no map";
}

}  // namespace
}  // namespace pmsim::test
