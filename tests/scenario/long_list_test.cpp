#include <gmock/gmock.h>

#include "support/scenarios.hpp"

namespace pmsim::test {
namespace {

/// More segments than are parsed at once, and then these.
std::string after_5000_segments(const std::string& last) {
    std::string json = R"({"params": {"lift": 7}, "usercmds": [)";
    for (int i = 0; i < 5000; ++i) json += "{}, ";
    return json + last + R"(], "measure": {"top": "z"}})";
}

TEST(LongList, PlaysAndTakesOverridesToItsEnd) {
    const std::string json =
        after_5000_segments(R"({"upmove": "lift" /* } */}, {"repeat": 2, "usercmds": [{"upmove": 1}]})");
    const ScenarioSource source("test.json", json, {{"usercmds.5001.usercmds.0.upmove", "3"}});
    for (const Scenario& scenario : {source.build(), scenario_from(source.text())}) {
        const std::vector<Frame> rows = rows_of(scenario);
        ASSERT_EQ(rows.size(), 5004);
        EXPECT_EQ(rows[5001].upmove, 7);
        EXPECT_EQ(rows[5003].upmove, 3);
    }
}

TEST(LongList, AFaultNearItsEndIsPlaced) {
    for (const auto& [last, message] :
         {std::pair<std::string, std::string>{R"({"frams": 1})", "usercmds.5000: unknown key"},
          {R"({}, {"keys": ["jump", 7]})", "usercmds.5001.keys.1: expected"},
          {"{}, 7, {}", "usercmds.5001: expected an object"}}) {
        const std::string json = after_5000_segments(last);
        EXPECT_THAT(error_from([&] { scenario_from(json); }), testing::HasSubstr(message));
    }
}

}  // namespace
}  // namespace pmsim::test
