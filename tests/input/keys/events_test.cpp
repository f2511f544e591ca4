// From events to actions.
#include "input/input.hpp"
#include "input/keys/fixtures.hpp"
#include "input/keys/key_events.hpp"

namespace pmsim::test {
namespace {

TEST(KeyEvents, TakeTheNearestBoundaryAndTheLaterInATie) {
    EXPECT_EQ(spans_of(press(R"({"time": 0.014, "key": "w", "for": 0.021})"), Button::forward), "2-4");
    EXPECT_EQ(spans_of(press(R"({"time": 0.1, "key": "W", "for": 0.4})", {{"fps_max", "30"}}), Button::forward),
              "4-15");
}

TEST(KeyEvents, GoInOrderOfTimeAndThenAsListed) {
    EXPECT_THAT(
        firings(press(R"({"time": 0.002, "key": "d", "state": "press"}, {"time": 0.002, "key": "a", "state": "press"},
                                 {"time": 0.001, "key": "w", "state": "press"})")),
        ElementsAre("1 moveforward:press|moveright:press|moveleft:press"));
    EXPECT_EQ(spans_of(press(R"({"time": 0.1, "key": "w", "for": 0.2}, {"time": 0.3, "key": "w", "for": 0.1})"),
                       Button::forward),
              "11-40");
}

TEST(KeyEvents, ThatChangeNothingFireNothing) {
    EXPECT_THAT(
        firings(press(R"({"time": 0, "key": "w", "state": "release"}, {"time": 0.1, "key": "w", "state": "press"},
                                 {"time": 0.2, "key": "w", "state": "press"}, {"time": 0.3, "enable": "player"})")),
        ElementsAre("11 moveforward:press"));
}

TEST(KeyEvents, ARateIsSpreadOverItsFrames) {
    for (const char* rate : {"50", "250"}) {
        const Played run = press(R"({"time": 0.2, "key": "maxis_x", "rate": -600, "for": 0.5})", {{"fps_max", rate}});
        EXPECT_FLOAT_EQ(run.last().view.yaw, 300 * 0.066F);
        EXPECT_DOUBLE_EQ(run.last().time, 1.7);
    }
    EXPECT_THAT(firings(press(R"({"time": 0, "key": "maxis_x", "rate": 600, "for": 0.001})")), IsEmpty());
}

TEST(KeyEvents, LayoutsMoveLettersToTheirPlaces) {
    const std::string actions =
        R"(<action name="A" onPress="1" keyboard="semicolon"/><action name="B" onPress="1" keyboard="comma"/>
        <action name="C" onPress="1" keyboard="m"/><action name="D" onPress="1" keyboard="z"/><action name="E" onPress="1" keyboard="q"/>)";
    const std::string events = R"({"time": 0, "key": "m", "for": 1}, {"time": 0, "key": "semicolon", "for": 1},
        {"time": 0, "key": "comma", "for": 1}, {"time": 0, "key": "y", "for": 1}, {"time": 0, "key": "a", "for": 1})";
    EXPECT_EQ(press_with(actions, events, {{"layout", "azerty"}})[1].actions, "A:press|B:press|C:press|E:press");
    EXPECT_EQ(press_with(actions, events, {{"layout", "QWERTZ"}})[1].actions, "C:press|A:press|B:press|D:press");
}

TEST(KeyFlags, HoldsFollowTheirDelaysAndComeLast) {
    const auto holds = [](const std::string& delays) {
        return firings(press_with(R"(<action name="a" onHold="1" keyboard="x" )" + delays + "/>",
                                  R"({"time": 0, "key": "x", "for": 0.05})"));
    };
    EXPECT_THAT(holds(""), ElementsAre("2 a:hold", "3 a:hold", "4 a:hold", "5 a:hold"));
    EXPECT_THAT(holds(R"(holdRepeatDelay="0.02")"), ElementsAre("3 a:hold", "5 a:hold"));
    EXPECT_THAT(holds(R"(holdTriggerDelay="0.03")"), ElementsAre("4 a:hold", "5 a:hold"));
    EXPECT_THAT(holds(R"(holdTriggerDelay="0.01" holdRepeatDelay="-1")"), ElementsAre("2 a:hold"));
    EXPECT_THAT(holds(R"(holdRepeatDelay="-1")"), IsEmpty());
    EXPECT_EQ(press(R"({"time": 0, "key": "q", "for": 1}, {"time": 0.1, "key": "w", "for": 1})")[11].actions,
              "moveforward:press|leanleft:hold");
}

TEST(KeyFlags, AModifierSilencesOnlyThoseThatAsk) {
    EXPECT_THAT(
        firings(press_with(
            R"(<action name="a" onPress="1" noModifiers="1" keyboard="x"/><action name="b" onPress="1" keyboard="x"/>)",
            R"({"time": 0, "key": "ralt", "for": 0.2}, {"time": 0.1, "key": "x", "for": 0},
                                      {"time": 0.3, "key": "x", "for": 0})")),
        ElementsAre("11 b:press", "31 a:press|b:press"));
}

TEST(KeyFlags, AnAxisCanBeAKey) {
    const auto compared = [](const std::string& op, const std::string& key) {
        return firings(press_with(
            R"(<action name="a" onPress="1" onRelease="1" useAnalogCompare="1" analogCompareVal="0.5" analogCompareOp=")" +
                op + R"(" xboxpad="xi_thumblx" keyboard="maxis_x"/>)",
            R"({"time": 0, "key": "xi_thumblx", "value": 0.2}, {"time": 0.1, "key": "xi_thumblx", "value": 0.5},
               {"time": 0.2, "key": ")" +
                key + R"(", "value": 0.9})"));
    };
    EXPECT_THAT(compared("GREATERTHAN", "xi_thumblx"), ElementsAre("21 a:press"));
    EXPECT_THAT(compared("LESSTHAN", "xi_thumblx"), ElementsAre("1 a:press", "11 a:release"));
    EXPECT_THAT(compared("equals", "xi_thumblx"), ElementsAre("11 a:press", "21 a:release"));
    EXPECT_THAT(compared("NOTEQUALS", "xi_thumblx"), ElementsAre("1 a:press", "11 a:release", "21 a:press"));
    EXPECT_THAT(compared("GREATERTHAN", "maxis_x"), ElementsAre("21 a:press", "22 a:release"));
}

TEST(KeyFlags, AConsoleCommandReachesNoHandler) {
    const Played run = press_with(R"(<action name="jump" onPress="1" consoleCmd="1" keyboard="x"/>)",
                                  R"({"time": 0, "key": "x", "for": 1})");
    EXPECT_THAT(run.frames(Event::console), ElementsAre(1));
    EXPECT_EQ(spans_of(run, Button::jump), "");
}

TEST(KeyMaps, DisablingCentresTheSticksAndReleasesTheKeys) {
    const Played run = press(R"({"time": 0, "key": "xi_thumbly", "value": 1}, {"time": 0, "key": "space", "for": 1},
                                {"time": 0, "key": "maxis_x", "value": 5}, {"time": 0.1, "disable": "player"})");
    EXPECT_EQ(firings(run).back(), "11 xi_movey:always|jump:release");
    EXPECT_EQ(spans_of(run, Button::forward), "1-10");
}

TEST(KeyMaps, OnlyThoseListedStartEnabled) {
    const Played run =
        press(R"({"time": 0, "key": "w", "for": 1}, {"time": 0.5, "enable": "player"})", {{"actionmaps", "[]"}});
    EXPECT_EQ(spans_of(run, Button::forward), "51-100");
}

TEST(KeyWarnings, NameUnboundKeysAndAliasesOnce) {
    EXPECT_THAT(press(R"({"time": 0, "key": "k", "for": 1}, {"time": 2, "key": "K", "for": 1})").scenario.warnings,
                ElementsAre("test.json: no action map binds the key 'k'"));
    EXPECT_THAT(press("", {{"action_aliases.hop", "jump"}}).scenario.warnings,
                ElementsAre(HasSubstr("no action 'hop'")));
    EXPECT_THAT(press("", {{"cvars.cl_sensitivity", "9"}}).scenario.warnings, ElementsAre(HasSubstr("has no effect")));
    EXPECT_THAT(press("", {{"cvars.cl_sensitivity", "9"}, in_cryengine}).scenario.warnings, IsEmpty());
}

TEST(KeyWarnings, NameAPartlySimulatedBindingOnlyIfItFires) {
    const auto warnings = [](const std::string& events) {
        return press_with(
                   R"(<action name="a" onPress="1" keyboard="x"><xboxpad input="xi_a" pressTriggerDelay="0.1"/></action>
                             <action name="b" onHold="1" holdTriggerDelay="0.5" keyboard="y" inputsToBlock="x"/>)",
                   events)
            .scenario.warnings;
    };
    EXPECT_THAT(warnings(R"({"time": 0, "key": "x", "for": 1}, {"time": 0, "key": "y", "for": 0.2})"), IsEmpty());
    EXPECT_THAT(warnings(R"({"time": 0, "key": "xi_a", "for": 1}, {"time": 2, "key": "xi_a", "for": 1})"),
                ElementsAre(HasSubstr("'xi_a' fires 'a'")));
    EXPECT_THAT(warnings(R"({"time": 0, "key": "y", "state": "press"})"), ElementsAre(HasSubstr("'y' fires 'b'")));
}

TEST(KeyErrors, NameThePlaceAndWhatWasExpected) {
    for (const auto& [event, message] : {
             std::pair{R"({"key": "w", "for": 1})", "inputs.0: expected the key 'time'"},
             {R"({"time": -1, "key": "w", "for": 1})", "inputs.0.time: expected a number from 0"},
             {R"({"time": 0, "key": "w"})", "inputs.0: expected key with one of"},
             {R"({"time": 0, "key": "w", "for": 1, "state": "press"})", "inputs.0: expected key with one of"},
             {R"({"time": 0, "key": "", "for": 1})", "inputs.0.key: expected the name of a key"},
             {R"({"time": 0, "key": "w", "state": "down"})", "expected press or release"},
             {R"({"time": 0, "key": "xi_thumblx", "value": 2})", "inputs.0.value: expected a stick's position"},
             {R"({"time": 0, "key": "xi_thumblx", "rate": 1, "for": 1})", "expected maxis_x or maxis_y"},
             {R"({"time": 0, "key": "maxis_x", "for": 1})", "a mouse axis cannot be pressed"},
             {R"({"time": 0, "enable": "playr"})", "unknown action map 'playr'; did you mean 'player'?"},
             {R"({"time": 1e11, "key": "w", "for": 1})", "past the limit of 4000000000 frames"},
         }) {
        const std::string events = event;
        EXPECT_THAT(error_from([&] { press(events); }), HasSubstr(message));
    }
    EXPECT_THAT(error_from([] { press("", {{"usercmds", "[]"}}); }), HasSubstr("only one of"));
    EXPECT_THAT(error_from([] { press("", {{"action_aliases.jump", "jmp"}}); }), HasSubstr("did you mean 'jump'?"));
    EXPECT_THAT(error_from([] { press("", {{"actionmaps", R"(["default"])"}}); }), HasSubstr("actionmaps.0: unknown"));
}

TEST(KeyFlags, AReleaseAfterItsThresholdIsSilent) {
    const auto fired = [](const std::string& threshold, const std::string& seconds) {
        return firings(press_with(
            R"(<action name="jump" onRelease="1" keyboard="space" releaseTriggerThreshold=")" + threshold + "\"/>",
            R"({"time": 0.1, "key": "space", "for": )" + seconds + "}"));
    };
    EXPECT_THAT(fired("0.2", "1"), IsEmpty());
    EXPECT_THAT(fired("0.2", "0.21"), IsEmpty());
    EXPECT_THAT(fired("0.2", "0.2"), ElementsAre("31 jump:release"));
    EXPECT_THAT(fired("0", "0.01"), IsEmpty());
    for (const char* none : {"-1", ""}) EXPECT_THAT(fired(none, "1"), ElementsAre("111 jump:release"));
}

TEST(KeyEvents, APressThatIsLostWithinAFrameIsNamed) {
    const auto lost = [](const std::string& event, const char* rate) {
        const Scenario scenario = press(R"({"time": 0.1, "for": 0.01, )" + event + "}", {{"fps_max", rate}}).scenario;
        return lost_presses(*scenario.input, *scenario.engine, scenario.setup);
    };
    for (const char* event : {R"("key": "w")", R"("key": "lctrl")", R"("key": "maxis_x", "rate": 600)"}) {
        EXPECT_THAT(lost(event, "30"), ElementsAre(HasSubstr("at 0.1 s is over within one frame")));
        EXPECT_THAT(lost(event, "100"), IsEmpty());
    }
    EXPECT_THAT(lost(R"("key": "space")", "30"), IsEmpty());
    EXPECT_EQ(spans_of(press(R"({"time": 0.1, "for": 0.01, "key": "space"})", {{"fps_max", "30"}}), Button::jump),
              "4-4");
}

}  // namespace
}  // namespace pmsim::test
