#include <algorithm>
#include <tuple>

#include "engines/goldsrc/collision/still_world.hpp"
#include "scenario/map/fixtures.hpp"
#include "support/files.hpp"
#include "view/world/world_faces.hpp"

// SDHLT compiled each .bsp in tests/faults/compiler from the .map of the same name, where there is one.
namespace pmsim::test {
namespace {

std::string compiler_file(const std::string& name) { return source_path("tests/faults/compiler/" + name).string(); }

Scenario walk_on(const std::string& file, bool ducked = false, const std::string& engine = "goldsrc") {
    const std::string keys = ducked ? R"("forward", "duck")" : R"("forward")";
    const std::string duck_first = ducked ? R"({"seconds": 1, "keys": ["duck"]}, )" : "";
    return scenario_from(
        R"({"player": {"feet": [0, 0, 0]}, "usercmds": [)" + duck_first + R"({"seconds": 8, "keys": [)" + keys + "]}]}",
        {{"map", file}, {"engine", engine}});
}

/// Where the front of the player's box comes to rest.
float reach_on(const std::string& file, bool ducked = false, const std::string& engine = "goldsrc") {
    return std::round(rows_of(walk_on(file, ducked, engine)).back().origin.x + 16);
}

constexpr float near_block = 100;
constexpr float end_wall = 512;

struct CompiledPair {
    std::string name;
    float standing;
    float ducked;
};

const std::vector<CompiledPair> compiled_pairs{
    {"control", near_block, near_block},
    {"detail-passable", end_wall, end_wall},
    {"tex-NOCLIP", end_wall, end_wall},
    {"tex-at-glass", end_wall, end_wall},
    {"tex-CLIPHULL3", end_wall, near_block},
    {"tex-CONTENTWATER", end_wall, end_wall},
    {"boundingbox", 300, 300},
    {"clip-with-skip", near_block, near_block},
    {"tex-BEVEL", near_block + 16, near_block + 16},
    {"usemodel", near_block, near_block},
};

TEST(Compiler, EachMapPlaysAsItsBspDoes) {
    for (const auto& [name, standing, ducked] : compiled_pairs) {
        for (const bool is_ducked : {false, true}) {
            SCOPED_TRACE(name + (is_ducked ? ", ducked" : ""));
            const Scenario source = walk_on(compiler_file(name + ".map"), is_ducked);
            EXPECT_THAT(source.warnings, IsEmpty());
            EXPECT_EQ(hash_of(source), hash_of(walk_on(compiler_file(name + ".bsp"), is_ducked)));
            EXPECT_EQ(reach_on(compiler_file(name + ".map"), is_ducked), is_ducked ? ducked : standing);
        }
    }
}

TEST(Compiler, EachMapHasTheHullsAndContentsOfItsBsp) {
    for (const CompiledPair& pair : compiled_pairs) {
        const World source(load_map(compiler_file(pair.name + ".map"), MapMode::frozen).parts);
        const World compiled(load_map(compiler_file(pair.name + ".bsp"), MapMode::frozen).parts);
        const bool is_plain_clip = pair.name == "clip-with-skip";
        const auto sample = [&](goldsrc::StillWorld& tracer, const Vec3& point) {
            const auto is_blocked = [&](Hull hull) { return static_cast<bool>(tracer.solid_at(hull, point)); };
            return std::tuple(!is_plain_clip && is_blocked(Hull::point), is_blocked(Hull::standing),
                              is_blocked(Hull::ducked), tracer.liquid_at(to_lanes(point)).kind);
        };
        goldsrc::StillWorld a(source);
        goldsrc::StillWorld b(compiled);
        for (int x = 1; x < 400; x += 10) {
            for (int z = 1; z < 200; z += 10) {
                const Vec3 point{static_cast<float>(x), 0, static_cast<float>(z)};
                ASSERT_EQ(sample(a, point), sample(b, point)) << pair.name << " at " << x << ", " << z;
            }
        }
    }
}

TEST(Compiler, TheViewerDrawsABlockOnlyIfItStopsThePlayer) {
    const auto draws_block = [](const std::string& name) {
        return std::ranges::any_of(view::world_faces(walk_on(compiler_file(name)), {}).list, [](const auto& face) {
            return face.kind != view::Face::Kind::water &&
                   std::ranges::all_of(face.corners, [](const Vec3& corner) { return corner.x == near_block; });
        });
    };
    for (const char* name : {"control.map", "control.bsp", "usemodel.map", "usemodel.bsp", "func_tank.bsp",
                             "clip-with-skip.map", "tex-CLIPHULL3.map", "tex-BEVEL.map"})
        EXPECT_TRUE(draws_block(name)) << name;
    for (const std::string name : {"detail-passable", "tex-NOCLIP", "tex-at-glass", "boundingbox"})
        EXPECT_FALSE(draws_block(name + ".map") || draws_block(name + ".bsp")) << name;
}

TEST(Compiler, CompiledEntitiesAreWhatTheGameMakesOfThem) {
    EXPECT_EQ(reach_on(compiler_file("func_tank.bsp")), near_block);
    EXPECT_EQ(reach_on(compiler_file("momentary_rot_button.bsp")), near_block);
    const Scenario ladder = walk_on(compiler_file("wall-skin-ladder.bsp"));
    EXPECT_TRUE(std::ranges::any_of(rows_of(ladder), &Frame::on_ladder));
    EXPECT_EQ(load_map(compiler_file("angle-first.bsp"), MapMode::frozen).parts.triggers.at(0).velocity.x, -300);
}

TEST(Compiler, AnEngineWithoutHullsTakesTheStandingPlayersWorld) {
    for (const std::string engine : {"source", "idtech4"}) {
        SCOPED_TRACE(engine);
        for (const char* name : {"detail-passable.map", "tex-NOCLIP.map", "tex-at-glass.map", "tex-CLIPHULL3.map"})
            EXPECT_EQ(reach_on(compiler_file(name), false, engine), end_wall) << name;
        for (const char* name : {"clip-with-skip.map", "usemodel.map", "tex-BEVEL.map"})
            EXPECT_EQ(reach_on(compiler_file(name), false, engine), near_block) << name;
        EXPECT_THAT(walk_on(compiler_file("tex-CLIPHULL3.map"), false, engine).warnings,
                    ElementsAre(HasSubstr("no hull for each stance")));
        EXPECT_THAT(walk_on(compiler_file("clip-with-skip.map"), false, engine).warnings, IsEmpty());
    }
}

/// A cube whose first face, toward +x, has a texture of its own.
std::string cube_with_face(const std::string& first, const std::string& rest = "WALL") {
    std::string brush = box_brush(cube, rest);
    return brush.replace(brush.find(rest), rest.size(), first);
}

/// The initials of the hulls that hold the middle of the cube: point, standing, ducked.
std::string hulls_in(const std::string& text) {
    const World world(map_from(text).parts);
    goldsrc::StillWorld tracer(world);
    std::string initials;
    for (const Hull hull : {Hull::point, Hull::standing, Hull::ducked}) {
        if (tracer.solid_at(hull, {32, 32, 32})) initials += "psd"[static_cast<std::size_t>(hull)];
    }
    return initials;
}

TEST(Compiler, OneFaceDecidesABrushsHulls) {
    const std::vector<std::pair<std::string, std::string>> hulls_by_texture{
        {"NULL", "psd"},    {"CONTENTSOLID", "psd"}, {"CLIP", "psd"},      {"cliphull1", "s"}, {"CLIPHULL2", ""},
        {"CLIPHULL3", "d"}, {"noclip", "p"},         {"NULLNOCLIP", "p"},  {"SPLITFACE", ""},  {"CONTENTEMPTY", ""},
        {"@glass", ""},     {"TRANSLUCENT", ""},     {"CONTENTWATER", ""}, {"BOUNDINGBOX", ""}};
    for (const std::string classname : {"worldspawn", "func_wall"}) {
        for (const auto& [texture, hulls] : hulls_by_texture)
            EXPECT_EQ(hulls_in(entity(classname, cube_with_face(texture))), hulls) << texture;
        EXPECT_EQ(hulls_in(entity(classname, cube_with_face("CLIPHULL1", "CLIPHULL3"))), "sd");
        for (const char* rest : {"SKIP", "HINT", "NOCLIP", "!water"})
            EXPECT_EQ(hulls_in(entity(classname, cube_with_face("CLIP", rest))), "psd") << rest;
        EXPECT_EQ(hulls_in(entity(classname, key("zhlt_noclip", "1") + box_brush(cube))), "p");
        EXPECT_EQ(hulls_in(entity(classname, key("zhlt_noclip", "0") + box_brush(cube))), "psd");
    }
}

TEST(Compiler, WithoutThePlayersHullsATriggerOrLadderIsGoneButWaterStays) {
    const std::string noclip = key("zhlt_noclip", "1");
    EXPECT_THAT(parts_of("trigger_push", noclip).triggers, IsEmpty());
    EXPECT_THAT(parts_of("func_ladder", noclip).ladders, IsEmpty());
    for (const std::string& text : {entity("func_water", noclip + key("skin", "-3") + box_brush(cube)),
                                    entity("func_water", key("skin", "-3") + box_brush(cube, "@pool")),
                                    entity("func_detail", noclip + box_brush(cube, "!pool"))}) {
        const World world(map_from(text).parts);
        EXPECT_EQ(goldsrc::StillWorld(world).liquid_at(Lanes{32, 32, 32}).kind, Contents::water) << text;
    }
}

TEST(Compiler, APassableEntityStandsInWaterAndAPassableWorldBrushDisplacesIt) {
    const auto liquid_in = [](const std::string& classname) {
        const std::string pool = entity("worldspawn", box_brush(cube, "!pool"));
        const World world(map_from(pool + entity(classname, box_brush(cube, "NOCLIP"))).parts);
        return goldsrc::StillWorld(world).liquid_at(Lanes{32, 32, 32}).kind;
    };
    EXPECT_EQ(liquid_in("func_wall"), Contents::water);
    EXPECT_EQ(liquid_in("func_detail"), Contents::empty);
}

TEST(Compiler, ATriggerStartsAtItsFirstBrushThatThePlayerCanTouch) {
    const Map map = map_from(entity("trigger_push", box_brush(cube, "NOCLIP") + box_brush(cube) + box_brush(cube)));
    ASSERT_EQ(map.parts.triggers.size(), 2);
    EXPECT_FALSE(map.parts.triggers[0].continues);
    EXPECT_TRUE(map.parts.triggers[1].continues);
}

TEST(Compiler, OnlyTheBevelledFaceStaysInPlace) {
    const auto stop_from = [](const std::string& brush, const Vec3& from) {
        const World world(map_from(entity("worldspawn", brush)).parts);
        return goldsrc::StillWorld(world)
            .sweep<goldsrc::Sse>(Hull::standing, from, {from.x > 64 ? 8.0F : 56.0F, 32, 8})
            .end.x;
    };
    for (const char* texture : {"BEVEL", "CLIPBEVEL"}) {
        EXPECT_NEAR(stop_from(cube_with_face(texture), {200, 32, 8}), 64, 0.04) << texture;
        EXPECT_NEAR(stop_from(cube_with_face(texture), {-200, 32, 8}), -16, 0.04) << texture;
    }
    EXPECT_NEAR(stop_from(cube_with_face("BEVELBRUSH"), {-200, 32, 8}), 0, 0.04);

    const auto cut_by = [](const std::string& texture) {
        return "{\n( 64 1 0 ) ( 64 0 0 ) ( 0 0 64 ) " + texture + " 0 0 0 1 1\n" + box_brush(cube).substr(2);
    };
    EXPECT_NEAR(stop_from(cut_by("WALL"), {200, 32, 8}), 80, 0.05);
    EXPECT_NEAR(stop_from(cut_by("BEVEL"), {200, 32, 8}), 56, 0.05);
}

TEST(Compiler, ABorrowedModelMovesFromItsOwnOriginToTheBorrowers) {
    const std::string hinge = box_brush({{24, 24, 24}, {40, 40, 40}}, "ORIGIN");
    const std::string lender = entity("func_illusionary", key("targetname", "a") + box_brush(cube) + hinge);
    const std::string borrower = entity("func_ladder", key("zhlt_usemodel", "a") + key("origin", "132 32 32"));
    const Map map = parse_map_text(borrower + lender, "test.map", MapMode::frozen, 0.5);
    ASSERT_EQ(map.parts.ladders.size(), 1);
    EXPECT_EQ(map.parts.ladders[0].shape.bounds, (Box64{{50, 0, 0}, {82, 32, 32}}));
    EXPECT_THAT(map.warnings, IsEmpty());

    EXPECT_THAT(map_from(borrower).warnings, ElementsAre(HasSubstr("line 1: skipped an entity whose zhlt_usemodel")));
    const Map none = map_from(entity("func_wall", key("zhlt_usemodel", "null") + box_brush(cube)));
    EXPECT_THAT(none.parts.solids, IsEmpty());
    EXPECT_THAT(none.warnings, IsEmpty());
}

TEST(Compiler, BorrowingIsLimited) {
    std::string brushes;
    std::string borrowers;
    for (int i = 0; i < 1000; ++i) brushes += box_brush(cube, "!pool");
    for (int i = 0; i < 700; ++i) borrowers += entity("func_wall", key("zhlt_usemodel", "a"));
    EXPECT_THAT(map_error(entity("func_wall", key("targetname", "a") + brushes) + borrowers), HasSubstr("limit"));
}

TEST(Compiler, AnOriginBrushPlacesATeleportsDestination) {
    const std::string post = entity("func_wall", key("targetname", "end") + box_brush(cube, "ORIGIN"));
    EXPECT_EQ(parts_of("trigger_teleport", key("target", "end"), post).triggers.at(0).destination, (Vec3{32, 32, 32}));
}

TEST(Compiler, ASemicolonStartsAComment) {
    EXPECT_EQ(reach_on(compiler_file("semicolon.map")), near_block);
    const Map map = map_from(entity("func_wall", "; { \"\n" + key("targetname", "a;b") + box_brush(cube)));
    EXPECT_EQ(map.parts.solids.at(0).name, "a;b");
}

TEST(Compiler, AnOmittedLayerTakesItsGroupsAndEntitiesWithIt) {
    EXPECT_EQ(reach_on(compiler_file("omit-layer.map")), end_wall);
    const auto names_left = [](const std::string& world_omitted, const std::string& layer_omitted) {
        const std::string omit = "_tb_layer_omit_from_export";
        const auto group = [](const std::string& id, const std::string& place) {
            return entity("func_group", key("_tb_type", "_tb_group") + key("_tb_id", id) + place);
        };
        const auto wall = [](const std::string& name, const std::string& place) {
            return entity("func_wall", key("targetname", name) + place + box_brush(cube));
        };
        const Map map = map_from(
            entity("worldspawn", key(omit, world_omitted)) + wall("d", "") + wall("n", key("_tb_group", "3")) +
            entity("func_group", key("_tb_type", "_tb_layer") + key("_tb_id", "1") + key(omit, layer_omitted)) +
            group("3", key("_tb_group", "2")) + group("2", key("_tb_layer", "1")) + wall("l", key("_tb_layer", "1")) +
            group("4", "") + wall("g", key("_tb_group", "4")));
        std::string names;
        for (const Solid& solid : map.parts.solids) names += solid.name;
        return names;
    };
    EXPECT_EQ(names_left("0", "0"), "dnlg");
    EXPECT_EQ(names_left("0", "1"), "dg");
    EXPECT_EQ(names_left("1", "0"), "nl");
}

}  // namespace
}  // namespace pmsim::test
