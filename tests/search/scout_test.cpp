#include "search/explore/scout.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "pmsim/formats/scenario_source.hpp"

#include "search/courses.hpp"
#include "search/explore/given_input.hpp"
#include "search/explore/key_index.hpp"
#include "search/explore/repertoire.hpp"
#include "support/files.hpp"
#include "support/scenarios.hpp"

namespace pmsim::test {
namespace {

using search::Fate;
using search::Scout;

std::vector<Scenario> worlds_to_scout() {
    const std::string volumes = R"("water": [{"mins": [-256, -256, 0], "maxs": [-64, 0, 100]}],
        "ladders": [{"mins": [126, -64, 0], "maxs": [128, 64, 200]}], "usercmds": [{"frames": 3, "keys": ["forward"]}],)";
    const std::string turning_teleport =
        R"("teleports": [{"mins": [-128, 48, 0], "maxs": [128, 256, 96], "destination": [0, -64, 0], "angles": [10, 77, 0]}],)";
    std::vector<Scenario> worlds;
    for (const EngineInfo& engine : engines()) {
        const std::string more = engine.has(Feature::teleports) ? turning_teleport : "";
        worlds.push_back(scenario_from(room_with_ledge(200, volumes + more), {{"engine", std::string(engine.name)}}));
    }
    worlds.push_back(scenario_from(room_with_ledge(200, volumes), {{"fps_max", "72"}}));
    worlds.push_back(
        ScenarioSource(source_path("scenarios/courses/lift.map"), {{"player.feet", "[-460, 128, 0]"}}).build());
    for (const Scenario& world : std::vector(worlds)) {
        if (planning_in(*world.engine) == Planning::full) worlds.push_back(search::with_open_script(world));
    }
    return worlds;
}

/// Random moves, each from a state that was saved in the middle of the one before. Returns the last.
Scout::State scouted(const search::Course& course, search::Dice& dice, Frame& last_row) {
    Scout scout(course);
    scout.play_own_input();
    Scout::State state;
    scout.save(state);
    last_row = scout.row();
    for (int i = 0; i < 12; ++i) {
        const Scout::State from = state;
        scout.restore(from);
        const auto frames = static_cast<std::uint32_t>(1 + dice.below(30));
        const std::uint64_t kept = scout.row().number + 1 + dice.below(frames);
        const search::Heading heading = search::Heading::any(dice);
        const bool goes_on = scout.last_move() && (scout.frames_to_hold() > 0 || dice.one_in(4));
        scout.play(goes_on ? *scout.last_move() : draw_move(course, scout, heading, frames, dice), frames, [&] {
            if (scout.row().number != kept || scout.fate() != Fate::going) return;
            scout.save(state);
            last_row = scout.row();
        });
    }
    return state;
}

RC_GTEST_PROP(Scouting, ATrailReplaysToTheSameBits, (std::uint64_t seed, bool is_human)) {
    static const std::vector<Scenario> worlds = worlds_to_scout();
    search::Dice dice(seed);
    const Scenario world = dice.pick(worlds);
    const search::Course course(world, {.style = is_human ? Style::human : Style::perfect}, std::nullopt);
    Frame expected;
    const Scout::State state = scouted(course, dice, expected);
    const Scenario whole = course.followed_by(state.trail.legs());
    const Frame found = rows_of(whole).back();
    RC_ASSERT(found.number == expected.number);
    RC_ASSERT(found.time == expected.time);
    RC_ASSERT(found.origin == expected.origin);
    RC_ASSERT(found.velocity == expected.velocity);
    RC_ASSERT(found.view == expected.view);
}

TEST(Scouting, AVeryLongTrailIsFreedWithoutRecursion) {
    search::Trail trail;
    for (int i = 0; i < 300'000; ++i) trail = trail.then({.frames = 1});
    EXPECT_EQ(trail.then({.frames = 4, .is_sequel = true}).legs().back().frames, 5U);
    EXPECT_EQ(trail.legs().size(), 300'000U);
}

TEST(Scouting, APlayerBesideTheWorldHasNotFallenOutUntilBelowIt) {
    const Scenario scenario = scenario_from(
        R"({"brushes": [{"mins": [-64, -64, -500], "maxs": [64, 64, 0]}], "player": {"origin": [200, 0, 0]}})");
    const search::Course course(scenario, {}, std::nullopt);
    Scout scout(course);
    scout.play_own_input();
    float last_height = 0;
    scout.play({}, 200, [&] { last_height = scout.row().origin.z; });
    EXPECT_EQ(scout.fate(), Fate::fallen);
    EXPECT_LT(last_height, -536);
    EXPECT_GT(last_height, -546);
}

TEST(KeyIndex, NumbersKeysInOrderAsItGrows) {
    search::KeyIndex index;
    for (std::uint32_t i = 0; i < 1000; ++i) EXPECT_EQ(index.add(search::Key().with(i)), std::pair(i, true));
    EXPECT_EQ(index.add(search::Key().with(17)), std::pair(17U, false));
    EXPECT_EQ(index.find(search::Key().with(999)), 999U);
    EXPECT_EQ(index.find(search::Key().with(1000)), std::nullopt);
    EXPECT_EQ(search::GridCell::at({-0.5, 32, 31.9}, 32), (search::GridCell{-1, 1, 0}));
}

}  // namespace
}  // namespace pmsim::test
