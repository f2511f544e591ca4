#include <cmath>

#include <gmock/gmock.h>

#include "pmsim/sim/run.hpp"

#include "core/text.hpp"
#include "input/playing.hpp"
#include "support/files.hpp"

namespace pmsim::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Tactics, EachFormPlaysAsItsBulkDoes) {
    const auto bulk = [](const std::string& slots, const std::string& yaw) {
        return slots + "|------|------|0.010000001|" + yaw + "|-|150";
    };
    const std::vector<std::pair<std::string, std::string>> forms{
        {R"("strafe": {"type": "max_angle", "dir": "right"})", bulk("s11-------", "-")},
        {R"("strafe": {"type": "const_speed", "dir": {"left_right": 7}})", bulk("s36-------", "7")},
        {R"("strafe": {"dir": {"right_left": 3}, "key_choice": ["back", "left", "forward", "back_right"]}, "auto": ["jump"])",
         "buttons 4 2 0 5\n" + bulk("s07-j-----", "3")},
        {R"("strafe": {"type": "const_yaw_speed", "dir": "left", "yaw_speed": 90})", bulk("s40-------", "90")},
        {R"("strafe": {"dir": {"yaw": 40}, "yaw_offset": {"start": 0, "target": 2, "step": 0.1}})",
         bulk("s53-------", "40 0 2 0.1")},
        {R"("strafe": {"dir": {"yaw": 9}}, "auto": ["lgagst_full_speed", "ducktap_0ms"], "lgagst_min_speed": 470)",
         "lgagstminspeed 470\n" + bulk("s03L-D----", "9")},
        {R"("strafe": {"dir": "best", "view": "velocity_avg", "tolerance": 0.1})",
         "strafing vectorial\ntarget_yaw velocity_avg +-0.1\n" + bulk("s02-------", "-")},
        {R"("strafe": {"dir": "left", "view": {"from": 10, "to": 10.2}})",
         "strafing vectorial\ntarget_yaw from 10 to 10.2\n" + bulk("s00-------", "-")},
        {R"("strafe": {"dir": {"yaw": 5}, "view": {"look_at": [0, 99, 0]}}, "auto": ["jump", "duck_before_ground"])",
         "strafing vectorial\ntarget_yaw look_at 0 99 0\n" + bulk("s03-j---g-", "5")},
    };
    for (const auto& [segment, lines] : forms) {
        EXPECT_TRUE(course_of(rows_of(on_floor(R"([{"frames": 150, )" + segment + "}]"))) ==
                    course_of(rows_of(playing(plan_of(lines, "hlstrafe_version 5\nframetime0ms 0\n")))))
            << segment;
    }
}

TEST(Tactics, CountsRunDownAndEndWithTheirSegment) {
    const auto rows = rows_of(on_floor(R"([
        {"frames": 20, "strafe": {"dir": {"yaw": 0}}},
        {"frames": 200, "strafe": {"dir": {"yaw": 0}}, "auto": [{"action": "jump", "times": 9}, {"action": "duck_when_jump", "times": 1}]},
        {"frames": 200, "strafe": {"dir": {"yaw": 0}}}])",
                                       {{"player.longjump", "true"}}));
    EXPECT_EQ(frames_with(rows, Event::jump).size(), 3U);
    EXPECT_EQ(frames_with(rows, Event::longjump).size(), 1U);
}

TEST(Tactics, ConstantSpeedTowardAYawHoldsItsCourse) {
    const Frame last = rows_of(on_floor(R"([{"frames": 200, "strafe": {"type": "const_speed", "dir": {"yaw": 90}}}])",
                                        {{"brushes", "[]"}, {"player.velocity.0", "300"}}))
                           .back();
    EXPECT_NEAR(speed(last), 300, 0.5);
    EXPECT_GT(last.velocity.y, 295);
}

TEST(Tactics, AutoAloneSendsTheViewAndMovesAsGiven) {
    const Frame row =
        rows_of(on_floor(R"([{"yaw": 10.001, "pitch": 95, "forwardmove": 12.5, "auto": ["jump"]}])")).back();
    EXPECT_EQ(row.view, (View{95, 10.001F}));
    EXPECT_EQ(row.forwardmove, 12.5);
    EXPECT_TRUE(row.events.has(Event::jump));
}

TEST(Tactics, AFrameThatDoesNotStrafeSendsTheSegmentsOwnMoves) {
    const auto rows =
        rows_of(on_floor(R"([{"frames": 40, "sidemove": 55.5, "upmove": 7, "strafe": {"dir": {"point": [1, 0]}}}])"));
    EXPECT_EQ(rows[1].sidemove, 55.5);
    EXPECT_TRUE(std::ranges::any_of(rows, [](const Frame& row) { return row.forwardmove == 320 && row.upmove == 7; }));
}

TEST(Tactics, LaterSegmentsKeepTheYawAndSeeTheKeys) {
    const auto rows = rows_of(on_floor(R"([{"frames": 9, "strafe": {"dir": "left"}}, {"frames": 80, "keys": ["jump"]},
                                           {"frames": 3, "auto": ["jump"]}])"));
    EXPECT_EQ(rows.back().view.yaw, rows[9].view.yaw);
    EXPECT_THAT(frames_with(rows, Event::jump), ElementsAre(10, 91));
}

TEST(Tactics, ThePlanAllowsForABoost) {
    const auto rows = rows_of(on_floor(R"([{"boost": [0, 400, 0], "strafe": {"dir": "left"}}])", {{"brushes", "[]"}}));
    EXPECT_NEAR(speed(rows[1]), std::sqrt(400 * 400 + 900), 0.01);
}

TEST(Tactics, InstantFramesAddNothingToSeconds) {
    const auto rows = rows_of(on_floor(R"([{"seconds": 1, "auto": ["ducktap_0ms"]}])"));
    EXPECT_NEAR(rows.back().time, 1, 1e-9);
    EXPECT_EQ(rows.back().number, 104U);
}

TEST(Tactics, SecondsEndForAPlayerWhoCannotStandUp) {
    const auto rows =
        rows_of(on_floor(R"([{"seconds": 0.1, "auto": ["ducktap_0ms"]}])",
                         {{"player.ducked", "true"}, {"brushes", R"([{"mins": [-99, -99, -9], "maxs": [99, 99, 0]},
                                                        {"mins": [-99, -99, 40], "maxs": [99, 99, 50]}])"}}));
    EXPECT_NEAR(rows.back().time, 0.1, 1e-9);
}

TEST(Tactics, BadOnesAreRefusedWithTheirPlace) {
    const std::vector<std::pair<std::string, std::string>> segments{
        {R"("strafe": {})", "usercmds.0.strafe: expected the key 'dir'"},
        {R"("strafe": {"dir": "lft"})", "did you mean 'left'?"},
        {R"("strafe": {"dir": 90})", R"({"yaw": Y})"},
        {R"("strafe": {"dir": {"point": [1, 2, 3]}})", "a list of 2 numbers"},
        {R"("strafe": {"dir": {"left_right": 0}})", "a whole number from 1"},
        {R"("strafe": {"dir": "left"}, "yaw_step": 1)", "not both"},
        {R"("strafe": {"dir": "left", "yaw_speed": 1})", "only for the type const_yaw_speed"},
        {R"("strafe": {"type": "const_yaw_speed", "dir": "best", "yaw_speed": 1})", "left or right"},
        {R"("strafe": {"dir": "left", "key_choice": ["left"]})", "a list of 4"},
        {R"("strafe": {"dir": "left", "view": {"from": 1}})", "usercmds.0.strafe.view: expected"},
        {R"("auto": ["jump", "ducktap"])", "not both"},
        {R"("auto": ["ducktap", "ducktap_0ms"])", "only one form of ducktap"},
        {R"("auto": ["lgagst"])", "lgagst needs"},
        {R"("auto": ["jmp"])", "did you mean 'jump'?"},
    };
    for (const auto& segment : segments)
        EXPECT_THAT(error_from([&] { on_floor("[{" + segment.first + "}]"); }), HasSubstr(segment.second));
}

TEST(Tactics, WhatAnEngineCannotPlanDrawsAWarning) {
    const std::string segments = R"([{"strafe": {"dir": "left", "view": "velocity"}, "auto": ["ducktap"]}])";
    EXPECT_THAT(
        on_floor(segments, {{"engine", "source"}}).warnings,
        ElementsAre(HasSubstr("strafe.view has no effect in source"), HasSubstr("ducktap has no effect in source")));
    EXPECT_THAT(on_floor(segments, {{"engine", "idtech4"}}).warnings,
                ElementsAre(HasSubstr("usercmds.strafe has no effect"), HasSubstr("usercmds.auto has no effect")));
}

/// Ten ticks of 10 ms, from 300 along x.
std::vector<Frame> source_rows(const std::string& strafe, bool flies) {
    std::vector<Override> overrides{{"engine", "source"}, {"tickrate", "100"}, {"player.velocity.0", "300"}};
    if (flies) overrides.push_back({"brushes", "[]"});
    return rows_of(on_floor(R"([{"frames": 10, "strafe": )" + strafe + "}]", overrides));
}

TEST(SourceTactics, EachAimMeetsItsTheory) {
    EXPECT_NEAR(speed(source_rows(R"({"dir": "left"})", true).back()), std::sqrt(300 * 300 + 10 * 900), 0.005);
    EXPECT_NEAR(speed(source_rows(R"({"dir": "left"})", false)[2]),
                std::sqrt((288 * 288 + 32 * 608) * 0.96 * 0.96 + 32 * 608), 0.005);
    EXPECT_NEAR(speed(source_rows(R"({"type": "max_decel", "dir": "best"})", true)[5]), 300 - 5 * 32, 0.005);
    const Frame turned = source_rows(R"({"type": "max_angle", "dir": "right"})", true)[1];
    EXPECT_NEAR(turned.velocity.y / speed(turned), -32.0 / 300, 1e-5);
    for (const bool flies : {true, false})
        EXPECT_NEAR(speed(source_rows(R"({"type": "const_speed", "dir": "left"})", flies).back()), 300, 0.005);
}

TEST(SourceTactics, AutomaticJumpsStrafeByTheAirRulesAndCountDown) {
    const auto rows =
        rows_of(on_floor(R"([{"seconds": 3, "strafe": {"dir": {"yaw": 0}}, "auto": [{"action": "jump", "times": 3}]}])",
                         {{"engine", "source"}, {"player.velocity.0", "300"}}));
    const auto jumps = frames_with(rows, Event::jump);
    ASSERT_EQ(jumps.size(), 3U);
    EXPECT_EQ(jumps[1], frames_with(rows, Event::land)[0] + 1);
    EXPECT_NEAR(speed(rows[1]), std::sqrt(300 * 300 + 900), 0.005);
    // Source quarters the acceleration while the player rises slowly, and the plan must follow that.
    for (std::size_t frame = 1; frame <= jumps[2]; ++frame)
        EXPECT_GT(speed(rows[frame]), speed(rows[frame - 1]) + 0.5F) << frame;
}

TEST(Tactics, TheBestRunUpNeedsNoChoiceOfKeysUnderAPlayersOwnLimit) {
    for (const std::string view : {"", R"(, "view": "velocity")"}) {
        const std::string run_up = R"([{"seconds": 3, "strafe": {"dir": {"yaw": 0})" + view + "}}]";
        EXPECT_NEAR(speed(rows_of(on_floor(run_up, {{"engine", "cs16"}})).back()), 278.79, 0.01);
        EXPECT_NEAR(speed(rows_of(on_floor(run_up, {{"player.maxspeed", "250"}})).back()),
                    speed(rows_of(on_floor(run_up, {{"cvars.sv_maxspeed", "250"}})).back()), 0.01);
    }
}

TEST(Tactics, NoYawGainsMoreThanTheOneChosenInCounterStrike) {
    const std::vector<std::vector<Override>> states{
        {},
        {{"player.stamina", "900"}},
        {{"player.stamina", "900"}, {"cvars.mp_stamina_restore_rate", "10"}},
        {{"player.velocity_modifier", "0.9"}},
        {{"player.maxspeed", "221"}},
        {{"usercmds.0.keys", R"(["duck"])"}},
        {{"usercmds.0.keys", R"(["jump"])"}, {"cvars.bxt_autojump", "1"}},
    };
    for (std::size_t index = 0; index < states.size(); ++index) {
        std::vector<Override> state = states[index];
        state.insert(state.end(), {{"engine", "cs16"}, {"player.velocity.0", "290"}});
        pmsim::Run run(on_floor(R"([{"frames": 70, "strafe": {"dir": "left"}}])", state));
        for (pmsim::Run before = run; run.advance(); before = run) {
            for (const float turn : {-5.0F, -0.5F, 0.5F, 5.0F}) {
                pmsim::Run other = before;
                Command command = run.command();
                command.view.yaw += turn;
                other.play(command);
                ASSERT_LE(speed(other.frame()), speed(run.frame()) + 0.001) << index << " " << run.frame().number;
            }
        }
    }
}

TEST(Tactics, TheExampleLongJumpDucksOverAGapToo) {
    const ScenarioSource flat(source_path("scenarios/kz_long_jump.json"));
    const std::vector<Frame> rows = rows_of(flat.build());
    const float edge = rows[frames_with(rows, Event::jump).at(0) - 1].origin.x - 15;
    const std::vector<Override> gap{
        {"params.edge", to_text(edge)},
        {"brushes",
         R"([{"mins": [-64, -512, -64], "maxs": ["edge", 512, 0]}, {"mins": [0, -512, -64], "maxs": [4096, 512, -40]},
                        {"mins": ["edge + 270", -512, -64], "maxs": [4096, 512, 0]}])"}};
    EXPECT_EQ(rows_of(flat.build(gap)).back().origin, rows.back().origin);
}

}  // namespace
}  // namespace pmsim::test
