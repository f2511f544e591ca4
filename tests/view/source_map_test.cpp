#include "math/arithmetic.hpp"
#include "support/scenarios.hpp"
#include "support/source_map_builder.hpp"
#include "view/view_fixture.hpp"
#include "view/world/open_space.hpp"
#include "view/world/world_faces.hpp"

namespace pmsim::test {
namespace {

TEST_F(ViewCommand, DrawsASourceMapsBrushesTriggersAndTerrain) {
    const std::string map = scratch.write("sample.bsp", sample_source_map().bytes());
    const view::Faces faces = view::world_faces(scenario_from(R"({"engine": "css"})", {{"map", map}}), {{}});
    using enum view::Face::Kind;
    for (const auto& [kind, count] : {std::pair{surface, 12}, {terrain, 32}, {water, 6}, {ladder, 6}, {trigger, 18}})
        EXPECT_EQ(std::ranges::count(faces.list, kind, &view::Face::kind), count);
    const std::vector<Vec3>& corners = std::ranges::find(faces.list, terrain, &view::Face::kind)->corners;
    EXPECT_GT(cross(corners[1] - corners[0], corners[2] - corners[0]).z, 0);
    EXPECT_THAT(picture("pmsim view hop.json --set engine=css --set map=sample.bsp"),
                testing::HasSubstr(R"(class="terrain")"));
}

TEST(OpenSpace, LiesOnlyBeforeTheFacesThatCanBeSeenFromInside) {
    SourceMapBuilder map = source_floor();
    // Under the plane of the floor's top is now a second leaf, which is solid.
    map.lumps[SourceMapBuilder::nodes].replace(0, 12, std::string("\5\0\0\0\xff\xff\xff\xff\xfe\xff\xff\xff", 12));
    map.lumps[SourceMapBuilder::leaves] += '\1' + std::string(31, '\0');
    view::OpenSpace open(map.bytes());
    const auto lies_before = [&](const std::vector<Vec3>& corners) { return open.lies_before(corners); };
    EXPECT_TRUE(lies_before({{0, 0, 0}, {64, 0, 0}, {0, 64, 0}}));
    EXPECT_FALSE(lies_before({{0, 0, 0}, {0, 64, 0}, {64, 0, 0}}));
    EXPECT_FALSE(lies_before({{0, 0, -64}, {64, 0, -64}, {0, 0, 0}}));
    EXPECT_TRUE(lies_before({{0, 0, -64}, {64, 0, -64}, {0, 0, 1}}));
}

TEST_F(ViewCommand, DoesNotGuessBetweenTwoEnginesWithTheSameColumns) {
    EXPECT_THAT(picture("pmsim run hop.json --set engine=css | pmsim view -"),
                testing::Not(testing::HasSubstr("cs16")));
    EXPECT_THAT(picture("pmsim run hop.json --set engine=tf2 | pmsim view -"), testing::HasSubstr("tf2 · "));
}

}  // namespace
}  // namespace pmsim::test
