#include <algorithm>
#include <filesystem>

#include <gmock/gmock.h>

#include "engines/random_play.hpp"
#include "formats/text/json.hpp"
#include "scenario/map/map.hpp"
#include "sim/examples.hpp"
#include "support/allocations.hpp"
#include "support/map_builder.hpp"

namespace pmsim::test::live_runs {
namespace {

Scenario on_map(const std::filesystem::path& map, std::vector<Override> more = {}) {
    return scenario_from(
        R"({"map": )" + json_string(map.string()) + R"(, "player": {"origin": [0, 0, 0], "health": 500}})",
        std::move(more));
}

/// Just above one of the map's brush entities, so that random input has something to run into.
Vec3 place_near_an_entity(const Scenario& scenario, const Frame& row, RandomPlay& dice) {
    const std::span<const MapEntity> entities = scenario.setup.world->entities->all();
    for (std::size_t tries = 0; tries < 4 * entities.size(); ++tries) {
        const auto position = static_cast<std::uint32_t>(dice.below(entities.size()));
        if (!entities[position].model) continue;
        const Box box = shifted(entities[position].model->bounds, row.entities[position].origin);
        return Vec3{(box.mins.x + box.maxs.x) / 2, (box.mins.y + box.maxs.y) / 2, box.maxs.z} +
               narrow(dice.point(48, 48));
    }
    return narrow(dice.point(256, 256));
}

/// Random keys, and every two seconds a jump to another entity.
class Wanderer {
public:
    Wanderer(const Scenario& scenario, unsigned seed, std::size_t frames) : dice_(*scenario.engine, seed) {
        commands_ = dice_.commands(scenario, frames);
        const Frame start = pmsim::Run(scenario).frame();
        for (std::size_t frame = 0; frame < frames; frame += 200)
            places_.push_back({.origin = place_near_an_entity(scenario, start, dice_)});
        for (std::size_t i = 0; i < places_.size(); ++i) commands_[200 * i].effects = &places_[i];
    }

    /// Plays on from where the run is.
    void play(pmsim::Run& run, std::size_t frames) const {
        for (; frames > 0 && run.frame().number < commands_.size(); --frames) run.play(commands_[run.frame().number]);
    }

    std::size_t below(std::size_t limit) { return dice_.below(limit); }

private:
    RandomPlay dice_;
    std::vector<Command> commands_;
    std::vector<Effects> places_;
};

std::vector<std::filesystem::path> maps_in(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> maps;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (is_map_file(entry)) maps.push_back(entry);
    }
    std::ranges::sort(maps);
    return maps;
}

TEST(LiveRuns, EveryRealMapRunsForAMinuteUnderRandomInput) {
    const auto folder = external_path("maps");
    if (!folder) GTEST_SKIP() << "the external data has no maps";
    const std::vector<std::filesystem::path> maps = maps_in(*folder);
    EXPECT_FALSE(maps.empty());
    for (const std::filesystem::path& map : maps) {
        const Scenario scenario = on_map(map, {{"player.health", "1e6"}});
        pmsim::Run run(scenario);
        EXPECT_EQ(error_from([&] { Wanderer(scenario, 1, 6000).play(run, 6000); }), "no error") << map;
        EXPECT_EQ(run.frame().time, 60) << map;
    }
}

/// The other run has been elsewhere, so neither what it remembers nor its own entities may show.
TEST(LiveRuns, RestoringASnapshotAtARandomFrameGivesTheSameBits) {
    unsigned seed = 0;
    for (const std::filesystem::path& map : maps_in(source_path("tests/conformance/entities/maps"))) {
        const Scenario scenario = on_map(map, {{"engine", ++seed % 3 == 0 ? "goldsrc-25th" : "goldsrc"}});
        Wanderer input(scenario, seed, 1600);
        const Wanderer detour(scenario, seed + 100, 1600);
        pmsim::Run straight(scenario);
        pmsim::Run other(scenario);
        Snapshot snapshot;
        while (straight.frame().number < 1300) {
            input.play(straight, input.below(150));
            straight.save(snapshot);
            detour.play(other, 60);
            other.restore(snapshot);
            for (int frame = 0; frame < 100; ++frame) {
                ASSERT_TRUE(RowBits(*scenario.columns, other.frame()) == RowBits(*scenario.columns, straight.frame()))
                    << map << ", frame " << straight.frame().number;
                input.play(straight, 1);
                input.play(other, 1);
            }
        }
    }
}

TEST(LiveRuns, ASnapshotFitsARunWhoseCratesSettledUnderOtherCvars) {
    const ScenarioSource source(source_path("tests/conformance/entities/crate_floats.json"));
    const Scenario light = source.build(std::array{Override{"cvars.sv_gravity", "100"}});
    pmsim::Run saved(light);
    pmsim::Run restored(source.build());
    ASSERT_FALSE(RowBits(*light.columns, restored.frame()) == RowBits(*light.columns, saved.frame()));
    Snapshot snapshot;
    saved.save(snapshot);
    restored.restore(snapshot);
    while (saved.advance() && restored.advance()) {
    }
    EXPECT_TRUE(RowBits(*light.columns, restored.frame()) == RowBits(*light.columns, saved.frame()));
}

/// A floor, some doors that sleep and some that open at once, and a push that is switched on, which files them all
/// again.
std::size_t snapshot_size_with(int sleeping_doors, int opening_doors) {
    std::string text = "{ \"classname\" \"worldspawn\"\n" + box_brush({{-512, -512, -16}, {512, 512, 0}}) + "}\n";
    const std::string brush = box_brush({{256, 256, 0}, {320, 320, 64}});
    text += R"({ "classname" "trigger_auto" "target" "go" })";
    text += "{ \"classname\" \"trigger_push\" \"targetname\" \"go\" \"spawnflags\" \"2\"\n" + brush + "}\n";
    for (int i = 0; i < sleeping_doors + opening_doors; ++i)
        text += std::string(R"({ "classname" "func_door" "targetname" )") +
                (i < opening_doors ? "\"go\"\n" : "\"stay\"\n") + brush + "}\n";
    const Scratch scratch;
    pmsim::Run run(on_map(scratch.write("doors.map", text), {{"player.origin.2", "40"}}));
    run.play(Segment{.frames = 30});
    Snapshot snapshot;
    run.save(snapshot);
    EXPECT_EQ(allocations_in([&] { run.save(snapshot), run.restore(snapshot); }), 0U);
    return snapshot.size();
}

TEST(LiveRuns, ASnapshotGrowsOnlyWithTheEntitiesThatDifferFromTheStart) {
    const std::size_t plain = snapshot_size_with(1, 0);
    EXPECT_EQ(snapshot_size_with(200, 0), plain);
    const std::size_t one_door = snapshot_size_with(200, 1) - plain;
    EXPECT_THAT(one_door, testing::AllOf(testing::Gt(0U), testing::Lt(260U)));
    EXPECT_EQ(snapshot_size_with(200, 5), plain + 5 * one_door);
}

TEST(LiveRuns, ALevelChangeEndsTheRunAndLaterSegmentsPlayNothing) {
    pmsim::Run run(load_scenario(source_path("tests/conformance/entities/changelevel.json")));
    while (run.advance()) {
    }
    ASSERT_TRUE(run.frame().events.has(Event::changelevel));
    const std::uint64_t last = run.frame().number;
    run.play(Segment{.frames = 5});
    EXPECT_EQ(run.frame().number, last);
}

}  // namespace
}  // namespace pmsim::test::live_runs
