#include "scenario/map/fixtures.hpp"
#include "support/blob.hpp"
#include "support/files.hpp"
#include "support/source_map_builder.hpp"

namespace pmsim::test {
namespace {

using Vbsp = SourceMapBuilder;

Map source_map_of(const Vbsp& map) { return parse_source_bsp(map.bytes(), "test.bsp"); }

std::string source_map_error(const std::string& bytes) {
    return error_from([&] { parse_source_bsp(bytes, "test.bsp"); });
}

std::string error_with_whole(Vbsp::Lump lump, std::size_t at, std::int64_t value, std::size_t size = 4) {
    Vbsp map = sample_source_map();
    put_whole(map.lumps[lump], at, value, size);
    return source_map_error(map.bytes());
}

std::string sample_with_header(std::size_t at, std::int64_t value) {
    std::string bytes = sample_source_map().bytes();
    put_whole(bytes, at, value);
    return bytes;
}

TEST(SourceMapFile, IsDescribedWithItsSolidPropsFirst) {
    EXPECT_EQ(describe_map(source_map_of(sample_source_map())), R"(  bounds: [-4096, -4096, -64] to [4096, 4096, 128]
  start positions:
    info_player_start at [-200, 0, 0], number 1
  teleport destinations:
    home at [-200, 0, 8], number 2
  holds:
    solids: 2
    belts: 0
    liquids: 1
    ladders: 1
    push fields: 1
    teleports: 1
    gravity zones: 0
    triggers that only fire outputs: 1
    outputs: 2
    displacements: 1
  not simulated:
    solid static props: 2
  ignored brush entities: none
)");
}

TEST(SourceMapFile, EveryWayToStoreItGivesTheSameMap) {
    const Map plain = source_map_of(sample_source_map());
    const auto expect_same = [&](const Vbsp& stored) {
        const Map map = source_map_of(stored);
        EXPECT_EQ(describe_map(map), describe_map(plain));
        EXPECT_EQ(map.parts.terrain->triangles(), plain.parts.terrain->triangles());
    };
    Vbsp map = sample_source_map();
    for (const std::int32_t version : {19, 21}) {
        map.version = version;
        expect_same(map);
    }
    std::swap(map.lumps[Vbsp::faces], map.lumps[Vbsp::bright_faces]);
    expect_same(map);
    map.packs_props = true;
    for (std::string& lump : map.lumps) {
        if (!lump.empty()) lump = lzma_packed(lump);
        expect_same(map);
    }
}

TEST(SourceMapFile, TheOlderLeavesAreLonger) {
    Vbsp map{.leaf_version = 0};
    map.add_model({{cube}});
    map.lumps[Vbsp::entities] = entity("worldspawn");
    map.add_entity("func_wall", {{{1, 2, 3}, {4, 5, 6}}});
    EXPECT_EQ(source_map_of(map).parts.solids.at(1).shape.bounds, (Box64{{1, 2, 3}, {4, 5, 6}}));
}

TEST(SourceMapFile, APackedLumpNeedsNoEndMarkerAndMayAskForAnyDictionary) {
    Vbsp map = source_floor();
    std::string& text = map.lumps[Vbsp::entities];
    const std::size_t size = text.size();
    text = lzma_packed(text + "{ this is cut off");
    put_size(text, 4, size);
    put_whole(text, 13, 0xFFFFFFFF);
    EXPECT_EQ(source_map_of(map).starts.size(), 1U);
}

TEST(SourceMapFile, ABadPackedLumpIsRefused) {
    const auto error_with = [](std::size_t at, std::int64_t value, std::size_t size = 4) {
        Vbsp map = sample_source_map();
        map.lumps[Vbsp::planes] = lzma_packed(map.lumps[Vbsp::planes]);
        put_whole(map.lumps[Vbsp::planes], at, value, size);
        return source_map_error(map.bytes());
    };
    EXPECT_EQ(error_with(4, 0xFFFFFFF0),
              "test.bsp: the packed plane lump claims 4294967280 bytes, which takes the map past the limit of 256 MiB");
    for (const auto& [at, value] : {std::pair{4, 20000}, {8, 9}, {8, 1 << 20}, {8, -1}, {12, 255}, {17, -1}})
        EXPECT_EQ(error_with(at, value), "test.bsp: the packed plane lump is damaged: it does not unpack") << at;
    EXPECT_THAT(error_with(4, 21), HasSubstr("not a whole number of records"));
    Vbsp map = source_floor();
    map.lumps[Vbsp::planes] = "LZMA";
    EXPECT_THAT(source_map_error(map.bytes()), HasSubstr("does not unpack"));
}

TEST(SourceMapFile, OtherKindsAreNamed) {
    EXPECT_EQ(source_map_error(sample_with_header(4, 22)),
              "test.bsp: expected a Source map (VBSP, version 19 to 21), found version 22");
    EXPECT_THAT(source_map_error(sample_with_header(4, 18)), HasSubstr("found version 18"));
    EXPECT_THAT(source_map_error("PSBV...."), HasSubstr("console"));
    EXPECT_THAT(source_map_error("IBSP...."), HasSubstr("Quake"));
    EXPECT_THAT(source_map_error("BZh91AY"), HasSubstr("begins with 'BZh9'"));
    EXPECT_THAT(source_map_error(sample_bsp().bytes()), HasSubstr("a GoldSrc map (BSP version 30)"));
    std::string reordered = sample_with_header(4, 21);
    put_whole(reordered, 8, 0);
    put_whole(reordered, 12, 1036);
    EXPECT_THAT(source_map_error(reordered), HasSubstr("Left 4 Dead 2"));
}

TEST(SourceMapFile, ALumpThatLeavesTheFileIsRefusedOnlyIfItIsNeeded) {
    for (const std::size_t size : {0, 3, 7, 1000})
        EXPECT_THAT(source_map_error(sample_source_map().bytes().substr(0, size)), HasSubstr("cut short")) << size;
    EXPECT_THAT(source_map_error(sample_with_header(12 + 16 * Vbsp::brushes, 1 << 20)), HasSubstr("the brush lump"));
    EXPECT_THAT(source_map_error(sample_with_header(8 + 16 * Vbsp::offsets, -1)),
                HasSubstr("displacement offset lump"));
    constexpr std::size_t lighting = 8;
    EXPECT_EQ(source_map_error(sample_with_header(12 + 16 * lighting, 1 << 30)), "no error");
    EXPECT_THAT(source_map_error(sample_with_header(12 + 16 * Vbsp::models, 0)), HasSubstr("no model"));
    EXPECT_THAT(source_map_error(sample_with_header(16 + 16 * Vbsp::leaves, 2)), HasSubstr("leaves of version 0 or 1"));
}

TEST(SourceMapFile, AnIndexOutOfRangeIsNamed) {
    EXPECT_THAT(error_with_whole(Vbsp::sides, 0, 999, 2), HasSubstr("plane index 999 is out of range"));
    EXPECT_THAT(error_with_whole(Vbsp::brushes, 0, 999), HasSubstr("brush side index 999"));
    EXPECT_THAT(error_with_whole(Vbsp::brushes, 4, INT32_MAX), HasSubstr("brush side index"));
    EXPECT_THAT(error_with_whole(Vbsp::brushes, 4, -1), HasSubstr("found -1"));
    EXPECT_THAT(error_with_whole(Vbsp::leaf_brushes, 0, 999, 2), HasSubstr("brush index 999"));
    EXPECT_THAT(error_with_whole(Vbsp::leaves, 24, 999, 2), HasSubstr("leaf brush index 999"));
    EXPECT_THAT(error_with_whole(Vbsp::nodes, 4, INT32_MIN), HasSubstr("leaf index 2147483647"));
    EXPECT_THAT(error_with_whole(Vbsp::models, 36, 999), HasSubstr("node index 999"));
    EXPECT_THAT(error_with_whole(Vbsp::nodes, 8, 0), HasSubstr("the tree loops"));
    EXPECT_THAT(error_with_whole(Vbsp::planes, 12, 0x7FC00000),
                HasSubstr("plane 0: expected its numbers to be finite"));
    Vbsp map = source_floor();
    map.lumps[Vbsp::entities] += entity("func_wall", key("model", "*1"));
    EXPECT_THAT(source_map_error(map.bytes()), HasSubstr("one of the map's, *0 to *0"));
}

TEST(SourceMapFile, ABadDisplacementIsNamed) {
    for (const int power : {1, 5, -1})
        EXPECT_THAT(error_with_whole(Vbsp::displacements, 20, power),
                    HasSubstr("displacement 0: expected a power from 2 to 4"));
    EXPECT_THAT(error_with_whole(Vbsp::displacements, 12, 1), HasSubstr("displacement offset index 25"));
    EXPECT_THAT(error_with_whole(Vbsp::displacements, 36, 1), HasSubstr("face index 1"));
    EXPECT_THAT(error_with_whole(Vbsp::faces, 8, 3), HasSubstr("4 corners, found 3"));
    EXPECT_THAT(error_with_whole(Vbsp::face_edges, 0, INT32_MIN), HasSubstr("edge index 2147483648"));
    EXPECT_THAT(error_with_whole(Vbsp::edges, 0, 4), HasSubstr("vertex index 4"));
    EXPECT_THAT(error_with_whole(Vbsp::offsets, 12, 0x7F800000), HasSubstr("each of its points to be finite"));
}

TEST(SourceMapFile, BadStaticPropsAreRefused) {
    for (const auto& [at, value] : {std::pair{0, -1}, {0, 1 << 24}, {132, 999}, {136, 99}})
        EXPECT_THAT(source_map_error(sample_with_header(1036 + at, value)), HasSubstr("static prop lump")) << at;
    Vbsp map = source_floor();
    put_whole(map.lumps[Vbsp::game], 0, 1);
    EXPECT_THAT(source_map_error(map.bytes()), HasSubstr("the game lump"));
}

TEST(SourceMapFile, ATreeMayBeDeepAndMayShareItsNodes) {
    Vbsp map = source_floor();
    constexpr std::size_t depth = 50'000;
    for (std::size_t node = 1; node <= depth; ++node) {
        put_size(map.lumps[Vbsp::nodes], 32 * node + 28, 0);
        for (const std::size_t child : {4, 8}) put_size(map.lumps[Vbsp::nodes], 32 * node + child, node - 1);
    }
    put_size(map.lumps[Vbsp::models], 36, depth);
    EXPECT_EQ(source_map_of(map).parts.solids.size(), 1U);
}

TEST(SourceMapFile, BrushesComeInOrderOfNumberAndOnlyIfALeafListsThem) {
    Vbsp map;
    const auto at = [](float x) { return Vbsp::Block{{{x, 0, 0}, {x + 1, 1, 1}}}; };
    map.add_model({at(0), at(1), at(2), at(3)});
    for (const auto& [place, brush] : {std::pair{0, 3}, {2, 0}, {4, 3}, {6, 1}})
        put_whole(map.lumps[Vbsp::leaf_brushes], place, brush, 2);
    put_whole(map.lumps[Vbsp::brushes], 12 + 4, 0);
    const std::vector<Solid> solids = source_map_of(map).parts.solids;
    ASSERT_EQ(solids.size(), 2U);
    EXPECT_EQ(solids[0].shape.bounds.mins.x, 0);
    EXPECT_EQ(solids[1].shape.bounds.mins.x, 3);
}

TEST(SourceMapFile, PlanesInAnotherOrderStayInThatOrder) {
    const auto normal_at_corner = [](bool has_y_first) {
        Vbsp map;
        map.add_model({{cube}});
        if (has_y_first) std::swap(map.lumps[Vbsp::sides][0], map.lumps[Vbsp::sides][16]);
        Scenario scenario = scenario_from(R"({"engine": "source"})");
        scenario.setup.world = std::make_shared<const World>(source_map_of(map).parts);
        return scenario.engine->start(scenario.setup)->sweep({}, {-8, -8, 8}, {8, 8, 8}).normal;
    };
    EXPECT_EQ(normal_at_corner(false), (Vec3{-1, 0, 0}));
    EXPECT_EQ(normal_at_corner(true), (Vec3{0, -1, 0}));
}

TEST(SourceMapFile, ABrushMayHaveAnyNumberOfBevelsButNotOfFaces) {
    Vbsp map = source_floor();
    for (std::size_t side = 6; side < 300; ++side) put_whole(map.lumps[Vbsp::sides], 8 * side + 4, 1 << 16);
    put_whole(map.lumps[Vbsp::brushes], 4, 300);
    EXPECT_EQ(source_map_of(map).parts.solids.at(0).shape.slanted.size(), 294U);
    put_whole(map.lumps[Vbsp::sides], 8 * 256 + 4, 0);
    EXPECT_THAT(source_map_error(map.bytes()), HasSubstr("brush 0 is past the limit of 256 planes"));
}

TEST(SourceMapFile, TooManyTrianglesAreRefusedBeforeAnyIsMade) {
    Vbsp map = source_floor();
    map.add_displacement({}, 64, 4, [](float, float) { return 0; });
    const std::string record = map.lumps[Vbsp::displacements];
    for (int i = 0; i < 8192; ++i) map.lumps[Vbsp::displacements] += record;
    EXPECT_THAT(source_map_error(map.bytes()), HasSubstr("past the limit of 4194304 triangles"));
}

TEST(SourceMapFile, EachFamilyRefusesTheOthersMap) {
    const Scratch scratch;
    const std::string source = scratch.write("source.BSP", sample_source_map().bytes());
    const auto error_in = [](const std::string& engine, const std::string& map) {
        return error_from([&] { scenario_from("{}", {{"engine", engine}, {"map", map}}); });
    };
    for (const std::string engine : {"source", "css", "tf2", "hl2"}) {
        EXPECT_EQ(error_in(engine, source), "no error");
        EXPECT_THAT(error_in(engine, scratch.write("gold.bsp", sample_bsp().bytes())),
                    HasSubstr("needs a GoldSrc engine"));
    }
    EXPECT_THAT(error_in("cs16", source), HasSubstr("a Source map (VBSP); set engine to source, css, tf2 or hl2"));
    EXPECT_THAT(error_in("idtech4", source), HasSubstr("idtech4 needs a .map"));
    for (const std::string_view name : {"fast.bsp.bz2", "fast.bsp"})
        EXPECT_THAT(error_in("css", scratch.write(name, "BZh91AY&SY")), HasSubstr("unpack it first"));
}

TEST(SourceMapFile, AStartBesideOrBelowTheMapDrawsAWarning) {
    const Scratch scratch;
    const std::string map = scratch.write("floor.bsp", source_floor().bytes());
    const auto warnings_at = [&](const std::string& feet) {
        return scenario_from(R"({"engine": "css"})", {{"map", map}, {"player.feet", feet}}).warnings;
    };
    for (const std::string feet : {"[9000, 0, 0]", "[0, 0, -500]"})
        EXPECT_THAT(warnings_at(feet), ElementsAre(HasSubstr("the player starts outside the map")));
    EXPECT_THAT(warnings_at("[4100, 0, 5000]"), IsEmpty());
}

TEST(SourceMapFile, TheEditorsTextIsToldToUseTheBspUnderAnyName) {
    const Scratch scratch;
    for (const std::string_view text : {"versioninfo\r\n{\r\n}", "\xEF\xBB\xBF// mine\nworld{"}) {
        for (const std::string_view name : {"a.vmf", "a.VMF", "a.map", "a.bsp"}) {
            EXPECT_THAT(error_from([&] { load_map(scratch.write(name, text), MapMode::frozen); }),
                        AllOf(HasSubstr(std::string(name)), HasSubstr("(VMF)"), HasSubstr("use the compiled .bsp")));
        }
    }
}

TEST(RealSourceMaps, EachLoadsWithAStartAndItsSolidPropsAreCounted) {
    const auto folder = external_path("source-maps");
    if (!folder) GTEST_SKIP() << "the external data has no source-maps";
    std::size_t count = 0;
    for (const auto& entry : std::filesystem::directory_iterator(*folder)) {
        if (entry.path().extension() != ".bsp") continue;
        EXPECT_FALSE(load_map(entry, MapMode::frozen).starts.empty()) << entry;
        ++count;
    }
    EXPECT_GT(count, 0U);
    EXPECT_THAT(describe_map(load_map(*folder / "inv_stadium_mirrorred.bsp", MapMode::frozen)),
                HasSubstr("not simulated:\n    solid static props: 216\n"));
}

}  // namespace
}  // namespace pmsim::test
