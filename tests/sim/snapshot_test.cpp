#include <optional>
#include <random>

#include <gmock/gmock.h>

#include "input/playing.hpp"
#include "sim/examples.hpp"
#include "support/allocations.hpp"

namespace pmsim::test {
namespace {

/// Plays that many frames, or fewer if the run ends.
void advance_by(pmsim::Run& run, std::uint64_t frames) {
    while (frames-- > 0 && run.advance()) {
    }
}

/// The present row and the next few.
std::vector<RowBits> next_rows(const Scenario& scenario, pmsim::Run& run) {
    std::vector<RowBits> rows;
    do {
        rows.emplace_back(*scenario.columns, run.frame());
    } while (rows.size() < 24 && run.advance());
    return rows;
}

/// Between them these have every engine and every kind of input, with repeats, `until`, `stop`, cvars and maps.
TEST(Snapshots, RestoredAnywhereIntoARunThatWasElsewhereGiveTheSameBits) {
    std::mt19937 dice(1);
    Snapshot snapshot;
    for (const auto& file : scenarios_under({"scenarios", "tests/conformance/hltas", "tests/conformance/entities",
                                             "tests/conformance/source-games", "tests/conformance/source-maps"})) {
        // Its free view makes each frame a search.
        if (file.stem() == "vectorial_unconstrained") continue;
        const Scenario scenario = load_scenario(file);
        pmsim::Run straight(scenario);
        pmsim::Run wandering(scenario);
        for (const std::uint64_t stride : {2, 16, 90}) {
            advance_by(straight, dice() % stride);
            straight.save(snapshot);
            advance_by(wandering, dice() % 60);
            const Effects shove{.boost = Vec3{3, -2, 5}};
            wandering.play({.forwardmove = 1, .view = {9, 77}, .msec = 9, .length_ms = 9, .effects = &shove});
            wandering.restore(snapshot);
            const std::uint64_t frame = straight.frame().number;
            ASSERT_TRUE(next_rows(scenario, wandering) == next_rows(scenario, straight)) << file << " from " << frame;
        }
    }
}

TEST(Snapshots, HoldWhatFunctionsOverTheRunHaveSeen) {
    const Scenario scenario = on_floor(
        R"([{"repeat": 9, "usercmds": [{"auto": ["jump"], "seconds": 2, "until": "count(z > 70) > 90 or land"}]}])",
        {{"stop", "count(jump) == 4"}});
    const std::uint64_t last_frame = rows_of(scenario).back().number;
    for (std::uint64_t frame = 0; frame <= last_frame; frame += 13) {
        pmsim::Run saved(scenario);
        advance_by(saved, frame);
        Snapshot snapshot;
        saved.save(snapshot);
        pmsim::Run fresh(scenario);
        fresh.restore(snapshot);
        advance_by(fresh, limits::frames);
        EXPECT_EQ(fresh.frame().number, last_frame) << frame;
    }
}

TEST(Snapshots, HoldChangedCvarsAndSpentTriggers) {
    const Scenario scenario = scenario_from(R"({
        "pushfields": [{"mins": [-99, -99, -99], "maxs": [99, 99, 99], "velocity": [70, 0, 0], "once": true}],
        "usercmds": [{}, {"cvars": {"sv_gravity": 0}, "frames": 5}]})");
    pmsim::Run run(scenario);
    Snapshot start;
    run.save(start);
    advance_by(run, 6);
    run.restore(start);
    run.advance();
    EXPECT_EQ(run.frame().velocity, (Vec3{70, 0, -8}));
}

TEST(Snapshots, OneOfAnotherScenarioIsRefusedAndChangesNothing) {
    const Scenario scenario = on_floor(R"([{"frames": 5}])");
    pmsim::Run run(scenario);
    run.advance();
    Scenario scripted = scenario;
    scripted.input = plan_of("");
    std::vector<Snapshot> others(3);
    pmsim::Run(on_floor("[]")).save(others[1]);
    pmsim::Run(scripted).save(others[2]);
    for (const Snapshot& other : others)
        EXPECT_THAT(error_from([&] { run.restore(other); }), testing::HasSubstr("a run of the same Scenario object"));
    EXPECT_EQ(run.frame().number, 1U);
}

TEST(Snapshots, OneOutlivesItsRunAndItsInput) {
    Scenario scenario = on_floor("[]");
    pmsim::Run run(scenario);
    Snapshot snapshot;
    scenario.input = on_floor(R"([{"frames": 7, "keys": ["forward"]}])").input;
    pmsim::Run(scenario).save(snapshot);
    scenario.input.reset();
    run.restore(snapshot);
    advance_by(run, limits::frames);
    EXPECT_EQ(run.frame().number, 7U);
}

std::vector<Scenario> goldsrc_runs_of_each_kind() {
    const std::string hops = R"([{"repeat": 3, "usercmds": [{"seconds": 0.1, "keys": ["forward"]},
        {"seconds": 0.3, "until": "speed > 400", "strafe": {"dir": "left"}, "auto": ["ducktap_0ms"]}]}])";
    return {load_scenario(source_path("scenarios/maps/gap.json")),
            on_floor(hops),
            on_floor(hops, {{"engine", "cs16"}}),
            load_scenario(source_path("tests/conformance/hltas/console_cvars.json")),
            load_scenario(source_path("tests/conformance/hltas/change_and_override.json")),
            load_scenario(source_path("tests/conformance/hltas/ducktap_0ms.json"))};
}

TEST(Snapshots, OneOfGoldSrcIsUnderAKilobyteAndIsSavedAndRestoredWithoutAllocating) {
    for (const Scenario& scenario : goldsrc_runs_of_each_kind()) {
        pmsim::Run run(scenario);
        pmsim::Run other(scenario);
        Snapshot snapshot;
        ASSERT_GT(allocations_in([&] { run.save(snapshot); }), 0U);
        while (run.frame().number < 300 && run.advance()) {
            const auto save_and_restore = [&] {
                run.save(snapshot);
                other.restore(snapshot);
            };
            ASSERT_EQ(allocations_in(save_and_restore), 0U) << scenario.description << run.frame().number;
        }
        EXPECT_LT(snapshot.size(), 1000U) << scenario.description;
    }
}

TEST(Snapshots, OneOfKeyEventsGrowsOnlyToHoldMoreKeys) {
    pmsim::Run run(load_scenario(source_path("scenarios/key_run_and_jump.json")));
    Snapshot start;
    run.save(start);
    Snapshot snapshot;
    const auto allocations_of_a_pass = [&] {
        std::uint64_t count = 0;
        for (run.restore(start); run.advance();) {
            count += allocations_in([&] {
                run.save(snapshot);
                run.restore(snapshot);
            });
        }
        return count;
    };
    EXPECT_GT(allocations_of_a_pass(), 0U);
    EXPECT_EQ(allocations_of_a_pass(), 0U);
    EXPECT_LT(snapshot.size(), 1000U);
}

}  // namespace

}  // namespace pmsim::test
