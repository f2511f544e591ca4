#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "pmsim/sim/run.hpp"

#include "core/text.hpp"
#include "engines/goldsrc/move/step.hpp"
#include "engines/goldsrc/shipped_builds.hpp"
#include "support/files.hpp"
#include "support/played.hpp"

namespace pmsim::test {
namespace {

using testing::HasSubstr;

/// A row of shipped_frames.csv, which holds single frames of the real game. Each lasts 1 ms.
class ShippedFrame {
public:
    explicit ShippedFrame(std::string_view line) : cells_(split(line, ',')) {}

    [[nodiscard]] std::string arithmetic() const { return std::string(cells_[0]); }
    [[nodiscard]] std::pair<Vec3, Vec3> recorded() const { return {vector_at(13), vector_at(16)}; }

    [[nodiscard]] std::pair<Vec3, Vec3> played(const std::string& arithmetic) const {
        const auto list_at = [&](std::size_t at) { return fmt::join(std::span(cells_).subspan(at, 3), ","); };
        const std::string floor =
            cells_[1].empty() ? ""
                              : fmt::format(R"({{"mins": [-4096, -4096, -512], "maxs": [4096, 4096, {}]}})", cells_[1]);
        const Played run(fmt::format(R"({{"fps_max": 1000, "cvars": {{"sv_airaccelerate": 100}}, "brushes": [{}],
                "player": {{"origin": [{}], "velocity": [{}]}},
                "usercmds": [{{"pitch": {}, "yaw": {}, "forwardmove": {}, "sidemove": {}, "buttons": [{}]}}]}})",
                                     floor, list_at(2), list_at(5), cells_[8], cells_[9], cells_[10], cells_[11],
                                     cells_[12] == "1" ? R"("use")" : ""),
                         {{"arithmetic", arithmetic}});
        return {run.last().origin, run.last().velocity};
    }

private:
    [[nodiscard]] Vec3 vector_at(std::size_t at) const {
        const auto part = [&](std::size_t i) { return parse_number(cells_[at + i]).value(); };
        return narrow(Vec3d{part(0), part(1), part(2)});
    }

    std::vector<std::string_view> cells_;
};

TEST(GoldSrcArithmetic, SingleFramesOfTheRealGameComeOutToTheBit) {
    const std::string table = contents_of(source_path("tests/engines/goldsrc/shipped_frames.csv"));
    const std::vector<std::string_view> lines = split(trimmed(table), '\n');
    ASSERT_EQ(lines.size(), 15);
    std::size_t missed_by_default = 0;
    for (const std::string_view line : std::span(lines).subspan(1)) {
        const ShippedFrame frame(line);
        EXPECT_EQ(frame.played(frame.arithmetic()), frame.recorded()) << line;
        missed_by_default += frame.played("sse") != frame.recorded() ? 1 : 0;
    }
    EXPECT_GE(missed_by_default, 7);
}

TEST(GoldSrcArithmetic, WindowsClipsWithoutRoundingTheDotProduct) {
    const Vec3 velocity{0, 30, 19.6480007F};
    const Vec3 normal{0, -0.89442718F, 0.44721359F};
    EXPECT_EQ(goldsrc::clip<goldsrc::WindowsX87>(velocity, normal, 1).y, 13.8592005F);
    EXPECT_NE(goldsrc::clip<goldsrc::Sse>(velocity, normal, 1).y, 13.8592005F);
}

TEST(GoldSrcArithmetic, WindowsTakesQuarterTurnsOffWithAShortPi) {
    using goldsrc::WindowsX87;
    EXPECT_EQ(narrow(WindowsX87::sin_cos(180).sin), 1.22460635e-16F);
    EXPECT_EQ(narrow(WindowsX87::sin_cos(90).cos), 6.12303177e-17F);
    for (const float degrees : {-300.0F, -200.0F, -100.0F, -10.0F, 10.0F, 100.0F, 200.0F, 300.0F, 1000.0F}) {
        EXPECT_NEAR(WindowsX87::sin_cos(degrees).sin, std::sin(degrees * radians_a_degree), 1e-15) << degrees;
        EXPECT_NEAR(WindowsX87::sin_cos(degrees).cos, std::cos(degrees * radians_a_degree), 1e-15) << degrees;
    }
}

Played rounded_as(const std::string& arithmetic, const std::string& keys) {
    return Played(R"({"brushes": [{"mins": [-4096, -4096, -16], "maxs": [4096, 4096, 0]}], )" + keys + "}",
                  {{"arithmetic", arithmetic}});
}

TEST(GoldSrcArithmetic, ADuckTakesAMillisecondLongerOnLinux) {
    const auto first_frame_ducked = [](const std::string& arithmetic) {
        const Played run = rounded_as(arithmetic, R"("fps_max": 1000, "player": {"feet": [0, 0, 0]},
            "usercmds": [{"frames": 500, "keys": ["duck"]}])");
        return std::ranges::find(run.rows, DuckState::ducked, &Frame::duck_state)->number;
    };
    EXPECT_EQ(first_frame_ducked("sse"), 401);
    EXPECT_EQ(first_frame_ducked("windows"), 401);
    EXPECT_EQ(first_frame_ducked("linux"), 402);
}

TEST(GoldSrcArithmetic, WindowsRoundsFrictionsFactorForYButNotForX) {
    const std::string slide =
        R"("player": {"feet": [0, 0, 0], "velocity": [211.3, 211.3, 0]}, "usercmds": [{"frames": 40}])";
    const auto is_lopsided = [](const Frame& row) { return row.velocity.x != row.velocity.y; };
    EXPECT_TRUE(std::ranges::any_of(rounded_as("windows", slide).rows, is_lopsided));
    EXPECT_TRUE(std::ranges::none_of(rounded_as("linux", slide).rows, is_lopsided));
}

/// No recording has water, ladders, belts or the long jump, so these hold each formula to its plain counterpart.
TEST(GoldSrcArithmetic, RunsThatNoRecordingCoversStayWithinRoundingOfTheDefault) {
    for (const char* name : {"water_jump", "water_current", "ladder_fast_climb", "conveyor_jump", "long_jump",
                             "push_boost", "fall_damage", "stairs", "edge_friction"}) {
        const ScenarioSource source(source_path("scenarios") / (std::string(name) + ".json"), {});
        const std::vector<Frame> wanted = rows_of(source.build());
        for (const char* arithmetic : {"windows", "linux"}) {
            const std::vector<Frame> found = rows_of(source.build(std::array{Override{"arithmetic", arithmetic}}));
            ASSERT_EQ(found.size(), wanted.size());
            for (std::size_t i = 0; i < found.size(); ++i)
                ASSERT_LT(length(found[i].origin - wanted[i].origin), 0.01) << name << " " << arithmetic << " " << i;
        }
    }
}

TEST(GoldSrcArithmetic, OnALiveMapOnlyThePlayerRoundsOtherwise) {
    const auto path_of_gate = [](const Scenario& scenario) {
        std::vector<Vec3> origins;
        for (pmsim::Run run(scenario); run.advance() && run.frame().number < 300;) {
            for (std::uint32_t i = 0; i < run.frame().entities.size(); ++i)
                origins.push_back(run.frame().entities[i].origin);
        }
        return origins;
    };
    const ScenarioSource source(source_path("scenarios/maps/door.json"), {});
    const Scenario plain = source.build();
    for (const char* arithmetic : {"windows", "linux"}) {
        const Scenario shipped = source.build(std::array{Override{"arithmetic", arithmetic}});
        EXPECT_NE(hash_of(shipped), hash_of(plain));
        EXPECT_GT(rows_of(shipped).back().origin.x, 1240);
        EXPECT_TRUE(path_of_gate(shipped) == path_of_gate(plain));
    }
}

TEST(GoldSrcArithmetic, EveryOtherEngineRefusesTheKey) {
    for (const EngineInfo& engine : engines()) {
        const std::string error = error_from([&] {
            scenario_from(R"({"arithmetic": "windows", "usercmds": [{}]})", {{"engine", std::string(engine.name)}});
        });
        EXPECT_THAT(error, HasSubstr(engine.name == "goldsrc" ? "no error" : "arithmetic")) << engine.name;
    }
    EXPECT_THAT(error_from([] { scenario_from(R"({"arithmetic": "x87"})"); }), HasSubstr("windows"));
}

}  // namespace
}  // namespace pmsim::test
