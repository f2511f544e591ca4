#include <gtest/gtest.h>

#include "support/scenarios.hpp"

namespace pmsim::test {
namespace {

/// The last row of a player who stands on a floor for a while, and then plays `segment`.
Frame after_standing(const EngineInfo& engine, const std::string& segment) {
    return rows_of(scenario_from(R"({"engine": ")" + std::string(engine.name) + R"(",
        "brushes": [{"mins": [-999, -999, -64], "maxs": [999, 999, 0]}], "player": {"feet": [0, 0, 0]},
        "usercmds": [{"frames": 20}, )" +
                                 segment + "]}"))
        .back();
}

TEST(Placing, AnOriginPutsThePlayerInTheAirInEveryEngine) {
    for (const EngineInfo& engine : engines()) {
        const Frame row = after_standing(engine, R"({"origin": [100, -200, 300]})");
        EXPECT_EQ(row.origin.x, 100) << engine.name;
        EXPECT_EQ(row.origin.y, -200) << engine.name;
        EXPECT_NEAR(row.origin.z, 300, 0.5) << engine.name;
        EXPECT_LT(row.velocity.z, 0) << engine.name;
        EXPECT_FALSE(row.on_ground) << engine.name;
    }
}

TEST(Placing, AVelocityReplacesThePlayersAndABoostIsAddedToIt) {
    for (const EngineInfo& engine : engines()) {
        const Frame row = after_standing(
            engine, R"({"origin": [0, 0, 300], "boost": [50, 0, 0]}, {"velocity": [0, 4, 0], "boost": [0, 2, 0]})");
        EXPECT_EQ(row.velocity.x, 0) << engine.name;
        EXPECT_NEAR(row.velocity.y, 6, 0.1) << engine.name;
        EXPECT_FALSE(after_standing(engine, R"({"velocity": [0, 0, 300]})").on_ground) << engine.name;
    }
}

}  // namespace
}  // namespace pmsim::test
