#include <gmock/gmock.h>

#include "input/playing.hpp"
#include "support/files.hpp"

namespace pmsim::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string commanding(const std::string& commands, int frames = 1, const std::string& frametime = "0.010000001") {
    return "----------|------|------|" + frametime + "|-|-|" + std::to_string(frames) + "|" + commands + "\n";
}

std::vector<float> lengths_in(const std::string& body, const std::string& header = "") {
    std::vector<float> lengths;
    for (const Frame& row : rows_of(playing(plan_of(body, header)))) lengths.push_back(row.msec);
    lengths.erase(lengths.begin());
    return lengths;
}

TEST(Console, SetsTheCarriedRemainderInEachFrameOfItsBulk) {
    const std::string set = "_bxt_set_frametime_remainder ";
    EXPECT_THAT(lengths_in(commanding("", 4, "0.0106")), ElementsAre(10, 11, 10, 11));
    EXPECT_THAT(lengths_in(commanding(set + "0", 4, "0.0106")), ElementsAre(10, 10, 10, 10));
    EXPECT_THAT(lengths_in(commanding(set + "0.0005", 2, "0.0106") + commanding("", 2, "0.0106")),
                ElementsAre(11, 11, 10, 11));
    EXPECT_THAT(lengths_in(commanding("", 3, "0.0106"), "load_command " + set + "0.0005\n"), ElementsAre(11, 10, 11));
    EXPECT_THAT(lengths_in(commanding(set + "0.255", 1, "0.255")), ElementsAre(255));
}

TEST(Console, PlacesThePlayerInEachFrameOfItsBulk) {
    for (const std::string name : {"bxt_setpos", "BXT_CH_SET_POS"}) {
        const auto plan = plan_of(commanding(name + " 500 -20 300;bxt_ch_set_vel 100 0 4", 2) + commanding(""));
        const auto rows = rows_of(playing(plan));
        EXPECT_EQ(rows[1].origin, (Vec3{501, -20, 300}));
        EXPECT_EQ(rows[2].origin, rows[1].origin);
        EXPECT_EQ(rows[3].origin.x, 502);
        EXPECT_THAT(plan->warnings(), IsEmpty());
    }
}

TEST(Console, ThePlannerSeesAPlaceFromTheLoadCommandButNotOneFromItsOwnFrame) {
    const std::string hop = "----j-----|------|------|0.01|-|-|1";
    const auto presses_jump = [](const std::shared_ptr<const ScriptPlan>& plan) {
        const Frame row = rows_of(playing(plan)).back();
        EXPECT_EQ(row.origin.x, 7);
        return row.buttons.has(Button::jump);
    };
    EXPECT_TRUE(presses_jump(plan_of(hop + "|bxt_setpos 7 0 300")));
    EXPECT_FALSE(presses_jump(plan_of(hop, "load_command bxt_setpos 7 0 300\n")));
}

TEST(Console, UnderAutojumpAHeldJumpActsOnEachLanding) {
    const auto jumps = [](const std::string& header) {
        return frames_with(rows_of(playing(plan_of("----------|f-----|j-----|0.010000001|0|0|300", header))),
                           Event::jump);
    };
    EXPECT_THAT(jumps("load_command bxt_autojump 1\n"), ElementsAre(1, 68, 135, 202, 269));
    EXPECT_THAT(jumps(""), ElementsAre(1));
}

TEST(Console, WarnsOnceOfWhatIsNeitherFollowedNorHarmless) {
    for (const std::string command :
         {"bxt_force_duck 1", "bxt_force_jumpless 1", "bxt_remove_stamina 1", "bxt_set_angles 0 90", "bxt_append w",
          "bxt_give item_longjump", "bxt_triggers_add 0 0 0 1 1 1", "bxt_ch_set_pos_offset 1 2 3", "impulse 101",
          "my_alias", "sv_gravty 5", "bxt_setpos 1 2", "bxt_ch_set_vel 1 2 x", "_bxt_set_frametime_remainder 9"}) {
        const auto once = ElementsAre(HasSubstr("'" + command.substr(0, command.find(' ')) + "'"));
        EXPECT_THAT(plan_of(commanding(command) + commanding(command))->warnings(), once);
        EXPECT_THAT(plan_of("", "load_command " + command + "\n")->warnings(), once);
    }
    EXPECT_THAT(plan_of(commanding("bxt_timer_start;bxt_hud_speedometer 1;host_framerate 0;weapon_knife;save a;;pause;"
                                   "impulse 100;bxt_force_duck 0;sv_gravity"))
                    ->warnings(),
                IsEmpty());
}

TEST(Console, TheWarningsAreLimitedInNumber) {
    std::string body;
    for (int i = 0; i < 500; ++i) body += commanding("a" + std::to_string(i));
    const auto plan = plan_of(body);
    ASSERT_EQ(plan->warnings().size(), 101U);
    EXPECT_THAT(plan->warnings().back(), HasSubstr("more warnings"));
}

TEST(RealScripts, DrawWarningsOnlyForWhatTheGameWouldDoDifferently) {
    const auto folder = external_path("hltas/valid");
    if (!folder) GTEST_SKIP() << "the external data has no hltas/valid";
    const auto expected = testing::ContainsRegex(
        "'([-+][a-z]+|w|wait|load|bxt_append|bxt_resetplayer|_bxt_input|_bxt_input_edit)'|the game (saves|restarts)|no "
        "entity");
    int count = 0;
    for (const auto& file : std::filesystem::directory_iterator(*folder)) {
        if (file.path().extension() != ".hltas") continue;
        const auto plan = load_script(file.path());
        EXPECT_THAT(plan->warnings(), testing::Each(expected)) << file.path();
        EXPECT_THAT(plan->source().objections, IsEmpty());
        ++count;
    }
    EXPECT_GT(count, 0) << *folder << " holds no script";
}

}  // namespace
}  // namespace pmsim::test
