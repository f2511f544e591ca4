#include <gtest/gtest.h>

#include "support/played.hpp"

// The keys by which a scenario tells of what the game does outside the movement.
namespace pmsim::test {
namespace {

Played told_of(const std::string& player_keys, const std::string& segments) {
    return Played(R"({"brushes": [{"mins": [-4096, -4096, -16], "maxs": [4096, 4096, 0]}],
        "player": {"feet": [0, 0, 0])" +
                  player_keys + R"(}, "usercmds": [)" + segments + "]}");
}

TEST(GoldSrcOutsideKeys, AKeyThatIsHeldAtTheStartActsOnlyWhenPressedAgain) {
    const Played jump = told_of(R"(, "jump_held": true)", R"({"frames": 2, "keys": ["jump"]}, {}, {"keys": ["jump"]})");
    EXPECT_EQ(jump.frames(Event::jump), std::vector<std::uint64_t>{4});
    const Played duck =
        told_of(R"(, "duck_held": true)", R"({"frames": 50, "keys": ["duck"]}, {}, {"frames": 50, "keys": ["duck"]})");
    EXPECT_EQ(duck[50].duck_state, DuckState::standing);
    EXPECT_EQ(duck.last().duck_state, DuckState::ducked);
}

TEST(GoldSrcOutsideKeys, ASegmentsSpeedLimitStaysUntilTheNext) {
    const Played run = told_of("", R"({"maxspeed": 200}, {"frames": 100, "keys": ["forward"]},
        {"frames": 100, "keys": ["forward"], "maxspeed": 0})");
    EXPECT_EQ(run[101].velocity.x, 200);
    EXPECT_EQ(run.last().velocity.x, 320);
}

TEST(GoldSrcOutsideKeys, ASegmentsPunchActsAsThePlayersDoes) {
    const Played by_segment = told_of("", R"({"frames": 9, "keys": ["forward"], "punchangle": [0, 30, 0]})");
    const Played by_player = told_of(R"(, "punchangle": [0, 30, 0])", R"({"frames": 9, "keys": ["forward"]})");
    EXPECT_GT(by_segment.last().velocity.y, 50);
    EXPECT_EQ(by_segment.last().velocity, by_player.last().velocity);
}

TEST(GoldSrcOutsideKeys, ASegmentsHealthKillsAndRevives) {
    const Played run = told_of("", R"({"frames": 9, "keys": ["forward"], "health": 0},
        {"frames": 100, "keys": ["forward"], "health": 25})");
    EXPECT_EQ(run[9].velocity.x, 0);
    EXPECT_EQ(run.last().velocity.x, 320);
    EXPECT_EQ(run.last().health, 25);
}

}  // namespace
}  // namespace pmsim::test
