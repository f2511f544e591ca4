#include <gmock/gmock.h>

#include "core/text.hpp"
#include "support/program.hpp"

namespace pmsim::test {
namespace {

/// One column of a CSV that has no quoted cells.
std::vector<std::string> cells_under(const Outcome& outcome, std::string_view name) {
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    const std::vector<std::string_view> lines = split(trimmed(outcome.out), '\n');
    const std::vector<std::string_view> header = split(lines.front(), ',');
    const auto column = static_cast<std::size_t>(std::ranges::find(header, name) - header.begin());
    std::vector<std::string> cells;
    for (const std::string_view line : std::span(lines).subspan(1)) cells.emplace_back(split(line, ',').at(column));
    return cells;
}

double least_entry_that_bounces(const std::string& scenario, const std::vector<std::string>& settings) {
    std::vector<std::string> arguments{
        "solve",       scenario, "--vary",  "params.entry=1000:16000",        "--samples", "8",
        "--precision", "0.01",   "--where", "first(frame, slope_bounce) <= 2"};
    for (const std::string& setting : settings) arguments.insert(arguments.end(), {"--set", setting});
    return parse_number(cells_under(run_pmsim(arguments), "from").at(0)).value();
}

// The figures were found by bisection on the game's own code, at tickrate 66.
class BounceThreshold : public testing::TestWithParam<std::array<double, 4>> {};

TEST_P(BounceThreshold, IsSolvedAtEachFriction) {
    const auto [angle, frictionless, by_default, in_fortress_forever] = GetParam();
    for (const auto& [friction, speed] :
         {std::pair{"0", frictionless}, {"4", by_default}, {"5", in_fortress_forever}}) {
        EXPECT_NEAR(
            least_entry_that_bounces("scenarios/source_bounce_threshold.json",
                                     {"params.angle=" + to_text(angle), std::string("params.friction=") + friction}),
            speed, 0.1)
            << "friction " << friction;
    }
}

INSTANTIATE_TEST_SUITE_P(Slopes, BounceThreshold,
                         testing::ValuesIn(std::vector<std::array<double, 4>>{{5, 13555.2, 14429.8, 14666.3},
                                                                              {10, 6725.6, 7159.5, 7276.9},
                                                                              {15, 4425.7, 4711.2, 4788.5},
                                                                              {20, 3258.0, 3468.2, 3525.0},
                                                                              {25, 2542.8, 2706.8, 2751.2},
                                                                              {30, 2053.6, 2186.0, 2221.9},
                                                                              {35, 1693.0, 1802.3, 1831.8},
                                                                              {40, 1412.6, 1503.7, 1528.4},
                                                                              {45, 1185.1, 1261.5, 1282.2}}));

TEST(SlopeBounce, TheTickrateMovesTheThreshold) {
    for (const auto& [rate, speed] :
         {std::pair{"33", 1168.4}, {"66.666667", 2206.7}, {"100", 3241.1}, {"128", 4111.1}}) {
        EXPECT_NEAR(
            least_entry_that_bounces("scenarios/source_bounce_threshold.json", {std::string("params.rate=") + rate}),
            speed, 0.1);
    }
}

TEST(SlopeBounce, ASteeperDiveNeedsMoreSpeed) {
    for (const auto& [approach, speed] :
         {std::pair{"35", 2531}, {"45", 2610}, {"60", 2911}, {"75", 3566}, {"90", 5042}}) {
        EXPECT_NEAR(least_entry_that_bounces("scenarios/source_slope_bounce.json",
                                             {std::string("params.approach=") + approach, "cvars.sv_maxvelocity=1e5"}),
                    speed, 0.5);
    }
}

TEST(SlopeBounce, FollowsTheFrameRateInGoldSrcAlone) {
    const Outcome sweep = run_pmsim({"sweep", "scenarios/slope_bounce.json", "--vary", "engine=goldsrc,source,idtech4",
                                     "--vary", "fps_max=60,100"});
    EXPECT_THAT(cells_under(sweep, "airborne"), testing::ElementsAre("117", "0", "0", "0", "0", "0"));
    const std::vector<std::string> hashes = cells_under(sweep, "hash");
    EXPECT_EQ(hashes.at(2), hashes.at(3));
}

}  // namespace
}  // namespace pmsim::test
