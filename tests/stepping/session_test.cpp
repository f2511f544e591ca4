#include "stepping/session.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "input/playing.hpp"
#include "sim/examples.hpp"

namespace pmsim::test {
namespace {

using testing::HasSubstr;

std::vector<std::string> give(Session& session, const std::string& segment, const InterruptCheck& check = {}) {
    return session.play_text(segment, "request", check);
}

RowBits bits_of(const Scenario& scenario, Frame row) {
    row.timeouts = {};
    row.events = {};
    return {*scenario.columns, row};
}

/// The first is the scenario's own, and a session is given the others.
void expect_as_in_scenario(const std::vector<std::string>& segments) {
    std::string list = segments.front();
    Session session(on_floor("[" + list + "]"));
    for (const std::string& segment : std::span(segments).subspan(1)) {
        give(session, segment);
        const Scenario whole = on_floor("[" + (list += "," + segment) + "]");
        EXPECT_TRUE(bits_of(whole, session.row()) == bits_of(whole, rows_of(whole).back())) << list;
    }
}

TEST(Sessions, PlayARepeatAsOneSegment) {
    expect_as_in_scenario({R"({"seconds": 0.105})", R"({"repeat": 3, "usercmds": [{"keys": ["forward", "jump"]},
        {"repeat": 0, "usercmds": [{}]}, {"repeat": 2, "usercmds": [{"seconds": 0.104, "yaw_step": 1}]}, {}]})"});
}

TEST(Sessions, AnswerQuestionsAboutRowsThatCameBeforeThem) {
    const std::string hops = R"({"seconds": 9, "auto": ["jump"], "keys": ["forward"], "until": ")";
    expect_as_in_scenario({hops + R"(count(land) == 1"})", R"({"frames": 7, "yaw": 40})",
                           hops + R"(count(jump) == 3"})", hops + R"(count(x > 5) > 300 and count(land) > 2"})",
                           hops + R"(sum(speed_lost) > 100 and count(x > 9) > 400"})",
                           R"x({"boost": ["max(vz)", "prev(vx)", "start(z)"]})x"});
}

TEST(Sessions, AFormulaSeesTheOptionalColumnsOfTheRowBefore) {
    const std::string fall = R"({"velocity": [0, 0, -2000], "origin": [0, 0, 46]})";
    expect_as_in_scenario({"{}", fall, R"({"boost": ["speed_lost / 10", 0, 0]})"});
}

TEST(Sessions, ARestoredStateHasItsOwnPast) {
    Session session(on_floor("[]"));
    const std::string hop = R"({"seconds": 9, "auto": ["jump"], "until": "land and vz <= 0"})";
    give(session, hop);
    session.save("one");
    const std::uint64_t frames_a_hop = session.row().number;
    give(session, hop);
    session.restore("one");
    give(session, R"({"seconds": 9, "auto": ["jump"], "until": "count(jump) == 2"})");
    EXPECT_EQ(session.row().number, frames_a_hop + 1);
}

TEST(Sessions, ForgetTheirPastAtALimitButKeepWhatTheyFollow) {
    Session session(on_floor("[]"));
    give(session, R"({"frames": 1, "until": "count(jump) > 0"})");
    const Json nothing = {{"frames", 0}};
    for (std::size_t i = 0; i < History::most_kept; ++i) session.play(nothing, "request");
    EXPECT_THAT(error_from([&] { give(session, R"({"frames": 1, "until": "max(z) > 0"})"); }),
                HasSubstr("100000 segments"));
    give(session, R"({"frames": 9, "keys": ["jump"], "until": "count(jump) == 1"})");
    EXPECT_EQ(session.row().number, 2U);
}

TEST(Sessions, ARowHasTheEventsOfItsWholeSegment) {
    Session session(on_floor("[{}]"));
    give(session, R"({"seconds": 1, "keys": ["jump"]})");
    EXPECT_EQ(session.row().events, (Events{Event::jump, Event::land}));
    session.save("");
    give(session, R"({"frames": 0})");
    EXPECT_FALSE(session.row().events.any());
    session.restore("");
    EXPECT_EQ(session.row().events, (Events{Event::jump, Event::land}));
}

TEST(Sessions, NumberTheirSegmentsAfterTheScenariosOwn) {
    Scenario scenario = on_floor(R"([{}, {"repeat": 2, "usercmds": [{}]}])", {{"stop", "line == 4"}});
    Session session(scenario);
    give(session, R"({"frames": 5})");
    EXPECT_EQ(session.row().details->line, 3U);
    EXPECT_THAT(give(session, R"({"frames": 5})"), testing::IsEmpty());
    EXPECT_THAT(give(session, "{}"), testing::ElementsAre(HasSubstr("stop has held")));
    EXPECT_EQ(session.row().number, 9U);
    session.reset();
    EXPECT_FALSE(session.has_stopped());
}

TEST(Sessions, ASegmentThatFailsHalfWayChangesNothing) {
    const Scenario scenario = ScenarioSource(source_path("scenarios/maps/lift.json"), {{"usercmds", "[]"}}).build();
    Session session(scenario);
    give(session, R"({"seconds": 0.504, "keys": ["forward"]})");
    Session untouched = session;
    const std::string valueless = R"x({"repeat": 1, "usercmds": [{"seconds": 1.003, "keys": ["jump"], "yaw": 9,
        "cvars": {"sv_gravity": 5}}, {"boost": ["first(x, z > 1e6)", 0, 0]}]})x";
    EXPECT_THAT(error_from([&] { give(session, valueless); }), HasSubstr("request: frame 152: usercmds.1.boost.0"));
    const auto interrupt = [] { throw std::range_error("interrupted"); };
    EXPECT_THROW(give(session, R"({"frames": 4e9, "yaw_step": 1})", interrupt), std::range_error);
    EXPECT_THROW(give(session, R"({"repeat": 4e9, "usercmds": [{"frames": 0}]})", interrupt), std::range_error);
    for (Session* each : {&session, &untouched}) give(*each, R"({"seconds": 2.003, "keys": ["forward"]})");
    EXPECT_TRUE(RowBits(*scenario.columns, session.row()) == RowBits(*scenario.columns, untouched.row()));
}

}  // namespace
}  // namespace pmsim::test
