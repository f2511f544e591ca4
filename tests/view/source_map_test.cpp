#include "math/arithmetic.hpp"
#include "support/scenarios.hpp"
#include "support/source_map_builder.hpp"
#include "view/view_fixture.hpp"
#include "view/world/world_faces.hpp"

namespace pmsim::test {
namespace {

TEST_F(ViewCommand, DrawsASourceMapsBrushesTriggersAndTerrain) {
    const std::string map = scratch.write("sample.bsp", sample_source_map().bytes());
    const view::Faces faces = view::world_faces(scenario_from(R"({"engine": "css"})", {{"map", map}}), {{}});
    using enum view::Face::Kind;
    for (const auto& [kind, count] : {std::pair{brush, 12}, {surface, 32}, {water, 6}, {ladder, 6}, {trigger, 18}})
        EXPECT_EQ(std::ranges::count(faces.list, kind, &view::Face::kind), count);
    const std::vector<Vec3>& corners = std::ranges::find(faces.list, surface, &view::Face::kind)->corners;
    EXPECT_GT(cross(corners[1] - corners[0], corners[2] - corners[0]).z, 0);
    EXPECT_THAT(picture("pmsim view hop.json --set engine=css --set map=sample.bsp"),
                testing::HasSubstr(R"(class="surface")"));
}

TEST_F(ViewCommand, DoesNotGuessBetweenTwoEnginesWithTheSameColumns) {
    EXPECT_THAT(picture("pmsim run hop.json --set engine=css | pmsim view -"),
                testing::Not(testing::HasSubstr("cs16")));
    EXPECT_THAT(picture("pmsim run hop.json --set engine=tf2 | pmsim view -"), testing::HasSubstr("tf2 · "));
}

}  // namespace
}  // namespace pmsim::test
