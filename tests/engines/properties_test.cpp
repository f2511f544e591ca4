#include <span>

#include <gtest/gtest.h>

#include "pmsim/sim/run.hpp"

#include "core/names.hpp"
#include "core/text.hpp"
#include "engines/random_play.hpp"

// What must hold of every engine, in any world and under any input.
namespace pmsim::test {
namespace {

class EveryEngine : public testing::TestWithParam<std::string_view> {
protected:
    static constexpr std::size_t frames = 500;

    template <class Check>
    static void for_seeds(unsigned count, Check check) {
        for (unsigned seed = 1; seed <= count && !HasFailure(); ++seed) {
            SCOPED_TRACE("seed " + std::to_string(seed));
            RandomPlay random(*find_named(engines(), GetParam()), seed);
            check(random);
        }
    }
};

void expect_same_play(const Columns& columns, pmsim::Run& a, pmsim::Run& b, std::span<const Command> commands) {
    for (const Command& command : commands) {
        a.play(command);
        b.play(command);
        for (const Column& column : columns) {
            if (column.number != nullptr && column.number(a.frame()) != column.number(b.frame()))
                FAIL() << column.name << " differs in frame " << a.frame().number;
        }
        ASSERT_EQ(a.frame().events, b.frame().events);
        ASSERT_EQ(a.frame().ground, b.frame().ground);
    }
}

/// After a sweep across the whole world, a tracer holds every plane of every solid and has no need of its index.
void gather_everything(Engine& engine, const RandomPlay& random) {
    const Vec3 corner = narrow(random.scaled({20000, 20000, 20000}));
    engine.sweep(engine.body(), -corner, corner);
}

TEST_P(EveryEngine, NeverEndsAFrameInsideASolid) {
    std::size_t frames_on_clutter = 0;
    for_seeds(24, [&](RandomPlay& random) {
        const Scenario scenario = random.scenario(random.room());
        pmsim::Run run(scenario);
        const auto is_inside = [&] { return run.engine().is_blocked(run.engine().body(), run.frame().origin); };
        ASSERT_FALSE(is_inside());
        for (const Command& command : random.commands(scenario, frames)) {
            run.play(command);
            ASSERT_FALSE(is_inside()) << "frame " << run.frame().number;
            frames_on_clutter += run.frame().on_ground && run.frame().ground != "room" ? 1 : 0;
        }
    });
    EXPECT_GT(frames_on_clutter, frames);
}

TEST_P(EveryEngine, DistantBrushesChangeNothing) {
    for_seeds(6, [](RandomPlay& random) {
        const WorldParts room = random.room();
        WorldParts crowded = room;
        crowded.solids.clear();
        for (const Solid& solid : room.solids) {
            for (int i = 0; i < 5; ++i) crowded.solids.push_back(random.distant_solid());
            crowded.solids.push_back(solid);
        }
        const Scenario scenario = random.scenario(room);
        pmsim::Run alone(scenario);
        pmsim::Run in_crowd(random.scenario(crowded));
        expect_same_play(*scenario.columns, alone, in_crowd, random.commands(scenario, frames));
    });
}

TEST_P(EveryEngine, AnIndexedSweepEqualsOneOverEveryBrush) {
    std::size_t hits = 0;
    for_seeds(8, [&](RandomPlay& random) {
        const Scenario scenario = random.scenario(random.room());
        pmsim::Run indexed(scenario);
        pmsim::Run exhaustive(scenario);
        gather_everything(exhaustive.engine(), random);
        const Box box = indexed.engine().body();
        for (int i = 0; i < 150; ++i) {
            const Vec3 from = narrow(random.point(200, 200));
            const Vec3 to = from - narrow(random.point(60, 90));
            const Sweep found = indexed.engine().sweep(box, from, to);
            const Sweep wanted = exhaustive.engine().sweep(box, from, to);
            ASSERT_EQ(std::tie(found.fraction, found.end, found.normal, found.started_solid),
                      std::tie(wanted.fraction, wanted.end, wanted.normal, wanted.started_solid));
            ASSERT_EQ(indexed.engine().is_blocked(box, to), exhaustive.engine().is_blocked(box, to));
            hits += found.fraction > 0 && found.fraction < 1 ? 1 : 0;
        }
    });
    EXPECT_GT(hits, 100U);
}

TEST_P(EveryEngine, ASweepStopsAtTheNearestOfItsSolids) {
    for_seeds(2, [](RandomPlay& random) {
        const std::vector<Solid> solids = random.room().solids;
        pmsim::Run together(random.scenario({solids}));
        std::vector<pmsim::Run> apart;
        apart.reserve(solids.size());
        for (const Solid& solid : solids) apart.emplace_back(random.scenario({{solid}}));
        const Box box = together.engine().body();
        for (int i = 0; i < 100; ++i) {
            const Vec3 from = narrow(random.point(200, 300));
            const Vec3 to = narrow(random.point(300, 50));
            float nearest = 1;
            for (pmsim::Run& run : apart) nearest = std::min(nearest, run.engine().sweep(box, from, to).fraction);
            ASSERT_EQ(together.engine().sweep(box, from, to).fraction, nearest);
        }
    });
}

TEST_P(EveryEngine, ASnapshotRestoredIntoARunThatWasElsewhereGivesTheSameBits) {
    for_seeds(4, [](RandomPlay& random) {
        const Scenario scenario = random.scenario(random.room());
        pmsim::Run straight(scenario);
        pmsim::Run wandering(scenario);
        Snapshot snapshot;
        while (straight.frame().number < frames) {
            for (const Command& command : random.commands(scenario, random.below(90))) wandering.play(command);
            for (const Command& command : random.commands(scenario, random.below(60))) straight.play(command);
            straight.save(snapshot);
            wandering.restore(snapshot);
            expect_same_play(*scenario.columns, straight, wandering, random.commands(scenario, 30));
        }
    });
}

TEST_P(EveryEngine, ACopyOfARunContinuesToTheSameBits) {
    for_seeds(6, [](RandomPlay& random) {
        const Scenario scenario = random.scenario(random.room());
        pmsim::Run straight(scenario);
        pmsim::Run wandering(scenario);
        expect_same_play(*scenario.columns, straight, wandering, random.commands(scenario, frames / 2));
        const pmsim::Run snapshot = wandering;
        for (const Command& command : random.commands(scenario, frames / 2)) wandering.play(command);
        wandering = snapshot;
        expect_same_play(*scenario.columns, straight, wandering, random.commands(scenario, frames / 2));
    });
}

/// The last stage that it hears of must have left the player as the row shows.
struct LastStage final : Recorder {
    void stage(std::string_view /*name*/, const Vec3& origin, const Vec3& velocity) override {
        state = {origin, velocity};
    }
    void impact(std::string_view /*solid*/, const Vec3& /*normal*/, const Vec3& /*before*/,
                const Vec3& /*after*/) override {
        ++impacts;
    }

    std::pair<Vec3, Vec3> state;
    int impacts = 0;
};

TEST_P(EveryEngine, ExplainingAFrameAccountsForItAndChangesNothing) {
    LastStage heard;
    for_seeds(6, [&](RandomPlay& random) {
        const Scenario scenario = random.scenario(random.room());
        pmsim::Run plain(scenario);
        pmsim::Run explained(scenario);
        for (const Command& command : random.commands(scenario, frames)) {
            plain.play(command);
            explained.play(command, &heard);
            ASSERT_EQ(heard.state, std::pair(plain.frame().origin, plain.frame().velocity)) << plain.frame().number;
        }
    });
    EXPECT_GT(heard.impacts, 0);
}

INSTANTIATE_TEST_SUITE_P(Engines, EveryEngine, testing::ValuesIn(names_of(engines())), [](const auto& test) {
    std::string name(test.param);
    std::erase(name, '-');
    return name;
});

}  // namespace
}  // namespace pmsim::test
