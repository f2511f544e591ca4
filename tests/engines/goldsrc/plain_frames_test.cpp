// Each short way is held to the ordinary step, which is the one that a recorder hears.
#include <gtest/gtest.h>

#include "engines/goldsrc/engine.hpp"
#include "engines/goldsrc/plain/squad.hpp"
#include "engines/random_play.hpp"
#include "math/split_mix.hpp"
#include "support/files.hpp"
#include "support/row_bits.hpp"

namespace pmsim::test {
namespace {

constexpr unsigned seed_count = 90;

struct DeafRecorder final : Recorder {
    void stage(std::string_view /*name*/, const Vec3& /*origin*/, const Vec3& /*velocity*/) override {}
    void impact(std::string_view /*solid*/, const Vec3& /*normal*/, const Vec3& /*before*/,
                const Vec3& /*after*/) override {}
};

/// Odd settings, and input that mostly keeps on as it is.
class Whims {
public:
    explicit Whims(std::uint64_t seed) : random_(seed) {}

    bool one_in(unsigned count) { return random_.next() % count == 0; }
    float between(double low, double high) { return narrow(low + (high - low) * random_.uniform()); }

    std::vector<Override> settings(const std::string& engine) {
        std::vector<Override> chosen{{"engine", engine}, {"player.health", "100000"}};
        const auto perhaps = [&](const char* path, double low, double high) {
            if (one_in(4)) chosen.push_back({path, one_in(5) ? "0" : std::to_string(between(low, high))});
        };
        perhaps("cvars.sv_gravity", -50, 2000);
        perhaps("cvars.sv_maxspeed", 0, 900);
        perhaps("cvars.sv_accelerate", -5, 100);
        perhaps("cvars.sv_airaccelerate", -5, 1000);
        perhaps("cvars.sv_friction", -1, 20);
        perhaps("cvars.sv_stopspeed", 0, 300);
        perhaps("cvars.sv_maxvelocity", 100, 500);
        perhaps("cvars.bxt_bhopcap", 1, 1);
        perhaps("cvars.bxt_autojump", 1, 1);
        perhaps("player.gravity", 0.1, 2);
        perhaps("player.maxspeed", 100, 400);
        if (engine != "cs16" && one_in(3)) chosen.push_back({"player.longjump", "true"});
        return chosen;
    }

    const Command& next_command() {
        if (one_in(25)) {
            for (float* move : {&command_.forwardmove, &command_.sidemove})
                *move = one_in(3) ? 0 : (one_in(3) ? between(-500, 500) : 400);
            command_.upmove = one_in(8) ? between(-400, 400) : 0;
            command_.yaw_step = one_in(3) ? 0 : between(-4, 4);
            command_.buttons.set(Button::duck, one_in(5));
            command_.buttons.set(Button::use, one_in(12));
        }
        if (one_in(15)) command_.buttons.set(Button::jump, one_in(3));
        if (one_in(90)) command_.view = {one_in(2) ? 0 : between(-90, 90), 45 * std::round(between(-12, 12))};
        if (one_in(2000)) command_.view.yaw = between(-1e9, 1e9);
        if (one_in(50)) command_.msec = one_in(3) ? static_cast<int>(between(0, 60)) : 10;
        command_.length_ms = command_.msec;
        command_.view.yaw += command_.yaw_step;
        return command_;
    }

private:
    SplitMix random_;
    Command command_{.msec = 10};
};

/// One player twice over.
struct Twins {
    explicit Twins(const Scenario& scenario)
        : quick(scenario.engine->start(scenario.setup)), ordinary(scenario.engine->start(scenario.setup)) {
        quick->describe_start(row);
        expected = row;
    }

    void step_ordinarily(const Command& command) {
        DeafRecorder recorder;
        row.events = expected.events = {};
        ordinary->step(command, expected, &recorder);
    }

    [[nodiscard]] bool took_short_way() const {
        return dynamic_cast<const goldsrc::GoldSrcEngine&>(*quick).short_way().has_served();
    }

    std::unique_ptr<Engine> quick;
    std::unique_ptr<Engine> ordinary;
    Frame row;
    Frame expected;
};

const std::string& engine_for(unsigned seed) {
    static const std::array<std::string, 3> names{"goldsrc", "cs16", "goldsrc-25th"};
    return names.at(seed % names.size());
}

/// A cluttered room, which is lifted and thinned for some seeds, or one of the example maps.
Scenario random_scenario(const std::string& engine, unsigned seed, Whims& whims, bool may_be_live = false) {
    std::vector<Override> settings = whims.settings(engine);
    if (seed % 5 == 0) {
        settings.push_back(
            {"map", source_path(seed % 2 == 0 ? "scenarios/maps/course.map" : "scenarios/maps/works.map").string()});
        if (!may_be_live || seed % 4 < 2) settings.push_back({"entities", "frozen"});
        return scenario_from("{}", settings);
    }
    Scenario scenario = scenario_from("{}", settings);
    RandomPlay play(*scenario.engine, seed);
    WorldParts parts = play.room();
    parts.solids.resize(parts.solids.size() - play.below(14));
    const double height = whims.between(0, 30);
    parts.solids.push_back({{"dais", make_box({{-150, -90, height - whims.between(0.5, 60)}, {40, 120, height}})}});
    scenario.setup.world = std::make_shared<const World>(std::move(parts));
    scenario.setup.player.origin = {0, 0, 210};
    return scenario;
}

/// Returns how many of the frames were plain.
int expect_same_rows(const Scenario& scenario, Whims& whims, int frames) {
    Twins twins(scenario);
    int plain = 0;
    for (int frame = 1; frame <= frames && !testing::Test::HasFailure(); ++frame) {
        const Command& command = whims.next_command();
        twins.step_ordinarily(command);
        twins.quick->step(command, twins.row, nullptr);
        EXPECT_EQ(row_bits(twins.row), row_bits(twins.expected)) << "frame " << frame;
        plain += twins.took_short_way() ? 1 : 0;
    }
    return plain;
}

TEST(PlainFrames, GiveTheOrdinaryStepsRows) {
    int plain = 0;
    for (unsigned seed = 0; seed < seed_count; ++seed) {
        SCOPED_TRACE(seed);
        Whims whims(seed);
        plain += expect_same_rows(random_scenario(engine_for(seed), seed, whims, true), whims, 1000);
    }
    EXPECT_GT(plain, seed_count * 1000 / 5);
}

TEST(PlainFrames, GiveThemOnCompiledMapsFrozenAndLive) {
    for (const std::string name : {"surf_egypt", "surf_ski_2", "deathrun_waterlevel_final", "race_to_the_golden_ak"}) {
        const auto map = external_path("maps/" + name + ".bsp");
        if (!map) GTEST_SKIP() << "the external data has no maps/" << name << ".bsp";
        int plain = 0;
        for (unsigned seed = 0; seed < seed_count / 10; ++seed) {
            SCOPED_TRACE(name + " " + std::to_string(seed));
            Whims whims(seed);
            std::vector<Override> settings = whims.settings(engine_for(seed));
            settings.insert(settings.end(), {{"map", map->string()}, {"entities", seed % 2 == 0 ? "frozen" : "live"}});
            plain += expect_same_rows(scenario_from("{}", settings), whims, 1500);
        }
        EXPECT_GT(plain, 0) << name;
    }
}

TEST(PlainFrames, EndWithNoLandingThatPunchesOrHurts) {
    for (const goldsrc::Rules& rules :
         {goldsrc::half_life_rules, goldsrc::anniversary_rules, goldsrc::counter_strike_rules}) {
        EXPECT_FALSE(rules.landing_punches(goldsrc::gentle_landing, 0));
        EXPECT_GT(rules.safe_fall_speed, goldsrc::gentle_landing);
    }
}

/// Returns how many frames were played in lanes.
int expect_same_rows_in_squad(const goldsrc::LaneKernels& kernels, unsigned seed) {
    std::vector<Whims> whims;
    std::vector<Twins> players;
    std::array<Frame*, lane_count> rows{};
    players.reserve(lane_count);
    for (unsigned lane = 0; lane < lane_count; ++lane) {
        const unsigned own = seed * 16 + lane;
        rows.at(lane) = &players.emplace_back(random_scenario(engine_for(seed), own, whims.emplace_back(own))).row;
    }
    goldsrc::GoldSrcSquad squad(dynamic_cast<goldsrc::GoldSrcEngine&>(*players[0].quick).context().rules, kernels);
    LaneSet members = 0;
    int in_lanes = 0;
    for (int frame = 1; frame <= 500 && !testing::Test::HasFailure(); ++frame) {
        std::array<Command, lane_count> commands;
        SquadCommand<LaneRow> together;
        for (std::size_t lane = 0; lane < lane_count; ++lane) {
            commands.at(lane) = whims[lane].next_command();
            put_in_lane(squad_command(commands.at(lane)), lane, together);
            players[lane].step_ordinarily(commands.at(lane));
            players[lane].row.msec = players[lane].expected.msec;
        }
        const LaneSet played = squad.step(together, members);
        squad.describe(played, rows);
        in_lanes += std::popcount(played);
        for_each_lane(members & ~played, [&](std::size_t lane) { squad.hand_back(lane, *players[lane].quick); });
        members = played;
        for (std::size_t lane = 0; lane < lane_count; ++lane) {
            Twins& twins = players[lane];
            if (!has_lane(played, lane)) {
                twins.quick->step(commands.at(lane), twins.row, nullptr);
                if (squad.take_in(lane, *twins.quick)) members |= lane_set_of(lane);
            }
            EXPECT_EQ(row_bits(twins.row), row_bits(twins.expected)) << "frame " << frame << ", lane " << lane;
        }
    }
    return in_lanes;
}

TEST(PlainFrames, GiveThemInTheLanesOfEachInstructionSet) {
    ASSERT_FALSE(goldsrc::lane_kernels().empty()) << "the tests need a build with Highway";
    for (const goldsrc::LaneKernels& kernels : goldsrc::lane_kernels()) {
        for (unsigned seed = 0; seed < seed_count / 30; ++seed) {
            SCOPED_TRACE(std::string(kernels.instructions) + " " + std::to_string(seed));
            EXPECT_GT(expect_same_rows_in_squad(kernels, seed), 500);
        }
    }
}

TEST(PlainFrames, LookAheadToTheSameWishesInEachInstructionSet) {
    using namespace goldsrc;
    ASSERT_FALSE(lane_kernels().empty());
    Whims whims(1);
    const auto turn = [](float degrees) {
        const auto [sin, cos] = Sse::sin_cos(degrees);
        return SineAndCosine<float>{sin, cos};
    };
    for (int i = 0; i < 450; ++i) {
        const float first =
            i % 3 == 0 ? 45 * std::round(whims.between(-99, 99)) : whims.between(-1, 1) * std::ldexp(1.0F, i % 24);
        const float step = i % 3 == 0 ? 22.5F : whims.between(-9, 9);
        const Aim<float> aim{whims.between(-400, 400), whims.between(-400, 400), 320, whims.between(-90, 90),
                             wrapped_yaw(first)};
        for (const LaneKernels& kernels : lane_kernels()) {
            Bearing<LaneRow> ahead{};
            kernels.look_ahead(aim, turn(aim.pitch), first, step, ahead);
            float yaw = first;
            for (std::size_t lane = 0; lane < lane_count; ++lane, yaw += step) {
                const SineAndCosine<float> turned = turn(wrapped_yaw(yaw));
                const Wish<float> wish = wish_for<Sse>(aim, turn(aim.pitch), turned);
                const Bearing<float> expected{wrapped_yaw(yaw), turned.sin,       turned.cos,
                                              wish.direction.x, wish.direction.y, wish.speed};
                using Bits = std::array<std::uint32_t, number_count<Bearing>>;
                ASSERT_EQ(std::bit_cast<Bits>(lane_of(ahead, lane)), std::bit_cast<Bits>(expected))
                    << kernels.instructions << " at " << yaw;
            }
        }
    }
}

}  // namespace
}  // namespace pmsim::test
