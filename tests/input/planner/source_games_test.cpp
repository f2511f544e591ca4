#include <gmock/gmock.h>

#include "input/playing.hpp"

namespace pmsim::test {
namespace {

std::vector<Frame> planned_in(const std::string& game, const std::string& segments,
                              std::vector<Override> overrides = {}) {
    overrides.push_back({"engine", game});
    const Scenario scenario = on_floor(segments, std::move(overrides));
    EXPECT_THAT(scenario.warnings, testing::IsEmpty());
    return rows_of(scenario);
}

TEST(SourceGameTactics, NoYawGainsMoreThanTheOneChosen) {
    struct Case {
        std::string game;
        std::string held;
        std::vector<Override> overrides;
    };
    for (Case each : std::vector<Case>{
             {"css", "", {}},
             {"css", "", {{"player.stamina", "1200"}}},
             {"css", R"("speed")", {}},
             {"css", R"("duck")", {{"player.feet.2", "99"}}},
             {"css", R"("jump")", {{"player.velocity.0", "400"}}},
             {"tf2", "", {{"player.velocity.0", "150"}}},
             {"tf2", R"("jump")", {{"player.class", "scout"}, {"player.velocity.0", "600"}}},
             {"hl2", R"("speed")", {}},
             {"hl2", R"("walk")", {}},
             {"hl2", R"("walk")", {{"player.feet.2", "99"}}},
         }) {
        each.overrides.insert(each.overrides.begin(), {"player.velocity", "[240, 0, 0]"});
        const auto speed_with = [&](const std::string& steering) {
            return speed(
                planned_in(each.game, R"([{"buttons": [)" + each.held + "], " + steering + "}]", each.overrides)[1]);
        };
        const float planned = speed_with(R"("strafe": {"dir": "left"})");
        for (int yaw = 0; yaw <= 100; yaw += 4) {
            EXPECT_LE(speed_with(R"("forwardmove": 450, "yaw": )" + std::to_string(yaw)), planned + 0.001F)
                << each.game << " " << each.held << " " << yaw;
        }
    }
}

TEST(SourceGameTactics, AutomaticJumpsComeAsSoonAsTheGameAllows) {
    for (const std::string game : {"css", "tf2", "hl2"}) {
        const auto rows = planned_in(game, R"([{"seconds": 4, "strafe": {"dir": {"yaw": 0}}, "auto": ["jump"]}])",
                                     {{"player.velocity.0", "240"}});
        const auto jumps = frames_with(rows, Event::jump);
        ASSERT_GE(jumps.size(), 4U) << game;
        // In Half-Life 2 the end of a tuck can find the ground before any landing.
        EXPECT_LE(jumps[1], frames_with(rows, Event::land)[0] + 1) << game;
        EXPECT_GT(speed(rows[jumps[3]]), 270) << game;
        EXPECT_LT(std::abs(rows.back().origin.y), rows.back().origin.x / 50) << game;
    }
}

TEST(SourceGameTactics, AnAutomaticJumpNeverSpendsTheScoutsSecond) {
    const auto rows = planned_in("tf2", R"([{"frames": 60, "auto": ["jump"]}])", {{"player.class", "scout"}});
    EXPECT_THAT(frames_with(rows, Event::jump), testing::ElementsAre(1, frames_with(rows, Event::land).at(0) + 1));
}

TEST(SourceGameTactics, AJumpThatTheKeysSteerGoesAlongTheCourse) {
    const auto velocity_after = [](const std::string& game, const std::string& strafe,
                                   std::vector<Override> overrides) {
        overrides.push_back({"player.velocity.0", "150"});
        return planned_in(game, R"([{"keys": ["jump"], "strafe": )" + strafe + "}]", std::move(overrides))[1].velocity;
    };
    const std::vector<Override> flying_scout{{"player.class", "scout"}, {"player.feet.2", "99"}};
    EXPECT_NEAR(velocity_after("tf2", R"({"dir": "left"})", flying_scout).x, 400, 0.01);
    EXPECT_NEAR(velocity_after("tf2", R"({"dir": {"yaw": 90}})", flying_scout).y, 400, 0.01);
    EXPECT_EQ(velocity_after("tf2", R"({"type": "max_decel", "dir": "left"})", flying_scout).x, 0);
    EXPECT_NEAR(velocity_after("hl2", R"({"dir": "left"})", {}).x, 245, 0.01);
    EXPECT_NEAR(velocity_after("hl2", R"({"type": "const_speed", "dir": "left"})", {}).x, 150, 0.01);
}

}  // namespace
}  // namespace pmsim::test
