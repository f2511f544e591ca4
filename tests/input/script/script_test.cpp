// The rules of playing a script that no recorded case covers.
#include <gmock/gmock.h>

#include "input/playing.hpp"

namespace pmsim::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// A bulk of 10 ms frames with no keys.
std::string hop_bulk(const std::string& slots, int frames, const std::string& commands = "") {
    return slots + "|------|------|0.010000001|" + (slots.starts_with("s03") ? "0" : "-") + "|-|" +
           std::to_string(frames) + "|" + commands + "\n";
}

std::vector<Frame> rows_of_script(const std::string& body, std::vector<Override> overrides = {}) {
    return rows_of(playing(plan_of(body), std::move(overrides)));
}

TEST(Script, ACountOutlastsItsBulkUntilAPlainLetterCancelsIt) {
    EXPECT_EQ(frames_with(rows_of_script(hop_bulk("----j3-----", 1) + hop_bulk("----------", 400)), Event::jump).size(),
              3U);
    EXPECT_EQ(frames_with(
                  rows_of_script(hop_bulk("----j3-----", 1) + hop_bulk("----j-----", 1) + hop_bulk("----------", 400)),
                  Event::jump)
                  .size(),
              1U);
}

TEST(Script, ACountOnLgagstEndsItsActionToo) {
    EXPECT_EQ(frames_with(rows_of_script(hop_bulk("s03l2j-----", 500)), Event::jump).size(), 2U);
}

TEST(Script, ACountedDuckWhenJumpNeverRunsDown) {
    const auto rows =
        rows_of_script(hop_bulk("s03-------", 20) + hop_bulk("s03-j----w1", 1) + hop_bulk("s03-j-----", 200),
                       {{"player.longjump", "true"}});
    EXPECT_EQ(frames_with(rows, Event::longjump).size(), 3U);
}

TEST(Script, AMarkedFrameKeepsTheLastLengthWithoutFrametime0ms) {
    const auto instant_frames = [](const std::string& header) {
        const auto rows = rows_of(playing(plan_of(hop_bulk("-----D----", 50), header)));
        return std::ranges::count(rows.begin() + 1, rows.end(), 0, &Frame::msec);
    };
    EXPECT_EQ(instant_frames("frametime0ms 0.0000001\n"), 2);
    EXPECT_EQ(instant_frames(""), 0);
}

TEST(Script, OppositeKeysShareASpeedForAFrame) {
    const auto rows = rows_of_script("----------|--r---|------|0.01|-|-|2\n----------|-lr---|------|0.01|-|-|2\n");
    EXPECT_THAT((std::array{rows[1].sidemove, rows[2].sidemove, rows[3].sidemove, rows[4].sidemove}),
                ElementsAre(320, 320, 320, 0));
}

TEST(Script, MovesAreScaledToThePlayersOwnLimitUnlessThatIsTurnedOff) {
    const auto rows =
        rows_of_script("----------|fl----|------|0.01|-|-|1\n----------|fl----|------|0.01|-|-|1|bxt_speed_scaling 0\n",
                       {{"engine", "cs16"}});
    EXPECT_EQ(rows[1].forwardmove, 176);
    EXPECT_EQ(rows[2].forwardmove, 250);
}

TEST(Script, ThePitchIsLimitedAndCutTowardZero) {
    const auto rows = rows_of_script(
        "----------|------|------|0.01|-|-100|1\n----------|------|------|0.01|-|-100|1|cl_pitchup 45\n");
    EXPECT_EQ(rows[1].view.pitch, -88.99475F);
    EXPECT_EQ(rows[2].view.pitch, -45);
}

TEST(Script, ATeleportReplacesTheView) {
    const auto rows = rows_of_script(
        hop_bulk("----------", 2),
        {{"teleports",
          R"([{"mins": [-8, -8, 0], "maxs": [8, 8, 8], "destination": [500, 0, 0], "angles": [45, 90, 0]}])"}});
    EXPECT_EQ(rows[2].view, (View{45, 90}));
}

TEST(Script, ALineDirectionNeitherStrafesNorTurns) {
    const Frame last = rows_of_script("s05-------|------|------|0.01|90|-|5\n").back();
    EXPECT_EQ(last.view.yaw, 0);
    EXPECT_EQ(speed(last), 0);
}

TEST(Script, AFrameTimeOfZeroOrLessTakesNoTime) {
    EXPECT_EQ(rows_of_script("----------|f-----|------|-1|-|-|3\n").back().time, 0);
}

TEST(Script, CounterStrikesLgagstCountsStaminaFromVersion5) {
    const auto first_jump = [](const std::string& header) {
        const auto scenario = playing(plan_of(hop_bulk("s03lj-----", 200), header),
                                      {{"engine", "cs16"}, {"player.stamina", "1300"}, {"player.velocity.0", "200"}});
        return frames_with(rows_of(scenario), Event::jump).at(0);
    };
    EXPECT_EQ(first_jump("hlstrafe_version 5\n"), 1U);
    EXPECT_GT(first_jump("hlstrafe_version 4\n"), 1U);
}

TEST(Script, EveryAimSurvivesOddCvars) {
    for (const char* cvars : {"sv_maxspeed 0", "sv_airaccelerate -1;sv_accelerate -1", "sv_maxspeed 2500"}) {
        std::string body;
        for (const char* slots : {"s00-------", "s12-----g-", "s21-j--c--", "s32--D----"})
            body += hop_bulk(slots, 5, cvars);
        const auto scenario = playing(plan_of(body + "strafing vectorial\ntarget_yaw velocity +-0.01\n" + body),
                                      {{"player.velocity.0", "20"}});
        EXPECT_EQ(rows_of(scenario).size(), 41U) << cvars;
    }
}

TEST(Console, ReadsQuotesCommentsAndAnyLetterCase) {
    const auto fall = [](const std::string& commands) {
        return rows_of_script(hop_bulk("----------", 2, commands), {{"brushes", "[]"}}).back().velocity.z;
    };
    EXPECT_NEAR(fall(R"(SV_Gravity "400")"), -12, 1e-4);
    EXPECT_NEAR(fall("echo a;sv_gravity 400//;sv_gravity 0"), -12, 1e-4);
    EXPECT_NEAR(fall(R"(echo "a;sv_gravity 400")"), -16, 1e-4);
}

TEST(Console, WarnsOnceOfEachCommandThatIsNotFollowed) {
    const auto plan =
        plan_of(hop_bulk("----------", 1, "+left;sensitivity 0;w;w") +
                    hop_bulk("----------", 1, "+left;sv_gravity high") + "save a\ntarget_yaw look_at entity 7\n",
                "load_command map c1a0;noclip\n");
    EXPECT_THAT(plan->warnings(),
                ElementsAre(HasSubstr("'noclip'"), HasSubstr("line 4: the console command '+left'"), HasSubstr("'w'"),
                            HasSubstr("line 5: the console command 'sv_gravity' is skipped"),
                            HasSubstr("line 6: the game saves"), HasSubstr("line 7: there is no entity 7")));
}

TEST(Script, RefusesWhatParsesButCannotBePlayed) {
    const auto refusal = [](const std::string& body, const std::string& header = "") {
        return error_from([&] { plan_of(body, header); });
    };
    EXPECT_THAT(refusal("s42-------|------|------|0.01|5|-|1"), HasSubstr("line 3: s42"));
    EXPECT_THAT(refusal("----------|------|------|0.256|-|-|1"),
                HasSubstr("line 3: expected a frame time of at most 0.255"));
    EXPECT_EQ(refusal("----------|------|------|0.255|-|-|1"), "no error");
    EXPECT_THAT(refusal("----------|------|------|0.01|1e8|-|1"), HasSubstr("line 3: expected an angle"));
    EXPECT_THAT(refusal("----------|------|------|0.01|-|-|4294967295"), HasSubstr("limit of 4000000000 frames"));
    EXPECT_THAT(refusal("", "hlstrafe_version 6\n"), HasSubstr("from 1 to 5"));
}

}  // namespace
}  // namespace pmsim::test
