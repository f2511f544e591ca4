// The same key presses through the project's own profile and through a real game's.
#include "input/keys/fixtures.hpp"

namespace pmsim::test {
namespace {

class KeyExamples : public testing::TestWithParam<std::string> {
protected:
    void SetUp() override {
        const auto path = GetParam() == "own" ? source_path("scenarios/profile/defaultProfile.xml")
                                              : external_path("actionmaps/" + GetParam() + ".xml");
        if (!path) GTEST_SKIP() << "the external data has no actionmaps/" << GetParam() << ".xml";
        profile_ = path->string();
    }

    [[nodiscard]] Played play(const std::string& events, std::vector<Override> changes = {}) const {
        changes.push_back({"actionmap", profile_});
        return press(events, std::move(changes));
    }

private:
    std::string profile_;
};

TEST_P(KeyExamples, AKeyIsHeldBetweenItsEvents) {
    const std::string w =
        R"({"time": 0.1, "key": "w", "state": "press"}, {"time": 0.5, "key": "w", "state": "release"})";
    const Played run = play(w);
    EXPECT_EQ(spans_of(run, Button::forward), "11-50");
    for (const Frame& row : run.rows) EXPECT_EQ(row.forwardmove, row.buttons.has(Button::forward) ? 400 : 0);
    EXPECT_EQ(run.last().number, 150);

    EXPECT_EQ(spans_of(play(R"({"time": 0.1, "key": "z", "for": 0.4})", {{"layout", "azerty"}}), Button::forward),
              "11-50");
    EXPECT_EQ(play(w, {{"layout", "azerty"}})[11].actions, "prone:press");
}

TEST_P(KeyExamples, OppositeKeys) {
    const auto axis = [&](std::vector<Override> changes) {
        const Played run =
            play(R"({"time": 0, "key": "w", "for": 0.3}, {"time": 0.1, "key": "s", "for": 0.1})", std::move(changes));
        return std::array{run[1].forwardmove, run[11].forwardmove, run[21].forwardmove, run[31].forwardmove};
    };
    EXPECT_THAT(axis({}), ElementsAre(400, 0, 400, 0));
    EXPECT_THAT(axis({{"opposite_keys", "last"}}), ElementsAre(400, -400, -400, 0));
    EXPECT_THAT(axis({in_cryengine}), ElementsAre(1, -1, -1, 0));
    EXPECT_THAT(axis({in_cryengine, {"opposite_keys", "cancel"}}), ElementsAre(1, 0, 1, 0));
}

TEST_P(KeyExamples, Turning) {
    const std::string mouse = R"({"time": 0, "key": "maxis_x", "value": 100})";
    // GoldSrc itself takes 360 from a yaw above 180.
    EXPECT_FLOAT_EQ(play(mouse).last().view.yaw, 353.4F - 360);
    EXPECT_FLOAT_EQ(play(mouse, {in_cryengine}).last().view.yaw, 345.015F);
    EXPECT_FLOAT_EQ(play(R"({"time": 0, "key": "xi_thumbrx", "value": 1})", {in_cryengine})[100].view.yaw,
                    360 - 187.3125F);
    EXPECT_NEAR(play(R"({"time": 0, "key": "xi_thumbrx", "value": 0.5})", {in_cryengine})[100].view.yaw, 360 - 23.414,
                0.0005);
}

TEST_P(KeyExamples, HoldRepeats) {
    EXPECT_THAT(firings(play(R"({"time": 0, "key": "up", "for": 0.5})")),
                ElementsAre("1 ui_up:press", "16 ui_up:hold", "31 ui_up:hold", "46 ui_up:hold"));
}

TEST_P(KeyExamples, OnlyRetriggerableKeysSurviveADisabledMap) {
    const Played run = play(R"({"time": 0, "key": "w", "state": "press"}, {"time": 0, "key": "space", "state": "press"},
                               {"time": 0.2, "disable": "player"}, {"time": 0.4, "enable": "Player"})");
    EXPECT_EQ(spans_of(run, Button::forward), "1-20 41-140");
    EXPECT_EQ(spans_of(run, Button::jump), "1-20");
}

TEST_P(KeyExamples, ToggledCrouchAndAConsoleCommand) {
    const Played run = play(R"({"time": 0, "key": "lctrl", "for": 0.05}, {"time": 0.5, "key": "lctrl", "for": 0.05},
                               {"time": 1, "key": "f5", "state": "press"})");
    EXPECT_EQ(spans_of(run, Button::duck), "1-50");
    EXPECT_EQ(run[101].actions, "save:press");
    EXPECT_THAT(run.frames(Event::console), ElementsAre(101));
}

INSTANTIATE_TEST_SUITE_P(Profiles, KeyExamples, testing::Values("own", "netwars"),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace pmsim::test
