#include "core/text.hpp"
#include "engines/trial.hpp"

namespace pmsim::test {
namespace {

std::vector<Frame> ride(const std::string& name, const std::vector<Override>& overrides) {
    return rows_of(ScenarioSource(source_path("tests/faults/seams/" + name + ".json"), overrides).build());
}

TEST(Seams, NoSurferIsStoppedOnACurvedRamp) {
    for (const std::string engine : {"cs16", "goldsrc-25th", "idtech4"}) {
        for (int x = 40; x < 90; ++x) {
            const auto rows = ride("curved-ramp-bend5", {{"engine", engine}, {"player.feet.0", std::to_string(x)}});
            const auto is_fast = [](const Frame& row) { return row.velocity.x > 500; };
            ASSERT_TRUE(std::ranges::all_of(rows, is_fast)) << engine << " from " << x;
        }
    }
}

TEST(Seams, NoPlayerSticksWhereASteepRampMeetsTheFloor) {
    for (int tenths = -800; tenths <= -200; ++tenths) {
        const auto rows = ride("steep", {{"params.x0", to_text(tenths / 10.0)}});
        ASSERT_THAT(frames_with(rows, Event::stuck), testing::IsEmpty()) << tenths;
        ASSERT_LT(rows.back().origin.x, -100) << tenths;
    }
}

}  // namespace
}  // namespace pmsim::test
