#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "search/courses.hpp"
#include "sweep/workspace.hpp"

namespace pmsim::test {
namespace {

using testing::HasSubstr;

class RouteCommand : public HopWorkspace {
protected:
    RouteCommand() { write("room.json", room_with_ledge(40)); }

    nlohmann::json json_from(const std::string& script, int status = 0) const {
        return nlohmann::json::parse(out(script, status));
    }

    static inline const std::string route = "pmsim route room.json --to \"ground == 'ledge'\" --budget 30000 ";
    static inline const std::string summary = " --summary --measure \"arrival=first(time, ground == 'ledge')\"";
};

TEST_F(RouteCommand, GivesTheSameBytesForAnyJobsAndOthersForAnotherSeed) {
    const std::string report = output_of(route + "--jobs 1 -o one.json");
    EXPECT_EQ(output_of(route + "--jobs 5 -o five.json"), report);
    EXPECT_EQ(read("five.json"), read("one.json"));
    output_of(route + "--seed 2 -o other.json");
    EXPECT_NE(read("other.json"), read("one.json"));
}

TEST_F(RouteCommand, AScenarioEndsAtTheTimeClaimedAndChecksItself) {
    const auto report = json_from("mkdir out; " + route + "--avoid 'y > 100' --set cvars.sv_gravity=700 -o out/a.json");
    EXPECT_EQ(report["found"], 1);
    EXPECT_EQ(report["miss"], 0);
    const auto played = json_from("pmsim run out/a.json --check" + summary);
    EXPECT_EQ(played["arrival"], report["time"]);
    EXPECT_EQ(played["time"], report["time"]);
    const auto written = nlohmann::json::parse(read("out/a.json"));
    EXPECT_EQ(written["expect"], nlohmann::json::parse(R"(["ground == 'ledge'", {"never": "y > 100"}])"));
    EXPECT_LT(written["usercmds"].size() * 3, played["frames"]);
}

TEST_F(RouteCommand, AScriptEndsAtTheTimeClaimed) {
    for (const std::string more : {"", "--style human", "--set engine=cs16 --set fps_max=72"}) {
        const auto report = json_from(route + more + " -o a.hltas");
        const std::string engine = more.starts_with("--set") ? " --set engine=cs16" : "";
        const Outcome played = shell("pmsim run room.json --set hltas=a.hltas" + engine + summary);
        EXPECT_EQ(played.err, "");
        EXPECT_EQ(nlohmann::json::parse(played.out)["arrival"], report["time"]) << more;
        EXPECT_EQ(nlohmann::json::parse(played.out)["time"], report["time"]) << more;
    }
}

TEST_F(RouteCommand, GoesOnFromEachKindOfInput) {
    write("own.hltas",
          "version 1\nhlstrafe_version 5\nframes\n// Back.\n----------|---b--|------|0.004|0|-|50\n"
          "strafing vectorial\n");
    for (const std::string input : {R"(usercmds=[{"repeat": 2, "usercmds": [{"seconds": 0.1, "keys": ["back"]}]}])",
                                    "hltas=own.hltas", R"(inputs=[{"time": 0, "key": "s", "for": 0.2}])"}) {
        const std::string set = "--set " + shell_word(input);
        const auto report = json_from(route + set + " -o a.json");
        EXPECT_EQ(json_from("pmsim run a.json" + summary)["arrival"], report["time"]) << input;
        EXPECT_EQ(output_of("pmsim run a.json --columns x,vx | sed -n 1,20p"),
                  output_of("pmsim run room.json " + set + " --columns x,vx | sed -n 1,20p"))
            << input;
    }
}

TEST_F(RouteCommand, KeyEventsKeepTheirFrameRateAndMeasures) {
    output_of(R"(pmsim route room.json --to far --budget 5000 --set fps_max=250 --set 'measure.far=x > 50' -o a.json \
        --set 'inputs=[{"time": 0, "key": "s", "for": 0.1}]')");
    EXPECT_EQ(output_of("pmsim run a.json --columns msec | sed 1,2d | grep -vx 0 | uniq"), "4\n");
}

TEST_F(RouteCommand, ARouteThatCannotBePolishedIsKept) {
    EXPECT_EQ(json_from("pmsim route room.json --to 'x > 20' --budget 30000 --set 'stop=line > 500'")["found"], 1);
}

TEST_F(RouteCommand, HandsTakeOverFromAnyInput) {
    write("own.hltas",
          "version 1\nhlstrafe_version 5\nframes\nstrafing vectorial\ntarget_yaw 0\n"
          "s03-------|------|------|0.010000001|90|-|20\n");
    for (const std::string input : {"hltas=own.hltas", R"(usercmds=[{"frames": 2, "forwardmove": 123}])",
                                    R"(usercmds=[{"frames": 2, "keys": ["back", "moveleft"]}])"})
        EXPECT_EQ(json_from(route + "--style human -o a.json --set " + shell_word(input))["found"], 1) << input;
    // The last of those is held on for as long as hands must.
    EXPECT_EQ(output_of("pmsim run a.json --columns forwardmove,sidemove | sed -n 3,10p | uniq"), "-400,-400\n");
    EXPECT_THAT(shell("pmsim route own.hltas --to 'y > 1'").err, HasSubstr("--set hltas=null"));
}

TEST_F(RouteCommand, InputThatAlreadyArrivesIsCutThere) {
    for (const std::string file : {"a.json", "a.hltas"}) {
        const Outcome outcome = shell("pmsim route scenarios/courses/gaps.json --to 'x > 100' -o " + file);
        EXPECT_THAT(outcome.err, HasSubstr("--set usercmds=null"));
        const auto played = json_from("pmsim run " + file + " --summary");
        EXPECT_EQ(played["time"], nlohmann::json::parse(outcome.out)["time"]);
        EXPECT_EQ(played["frames"], 37);  // The frame of the course's own sketch.
    }
    EXPECT_EQ(json_from("pmsim route hop.json --to 'x == 0' -o a.json")["time"], 0);
    EXPECT_EQ(json_from("pmsim run a.json --summary")["frames"], 0);
}

TEST_F(RouteCommand, NotFoundWritesTheClosestAttemptAndClaimsNoProof) {
    const Outcome outcome = shell("pmsim route room.json --to 'x < -1000' --budget 30000 -o a.json");
    EXPECT_EQ(outcome.status, 1);
    const auto report = nlohmann::json::parse(outcome.out);
    EXPECT_EQ(report["found"], 0);
    EXPECT_TRUE(report["time"].is_null());
    EXPECT_NEAR(report["miss"], 760, 0.04);  // The wall is at -256, and the box is 32 wide.
    EXPECT_THAT(outcome.err, HasSubstr("does not prove"));
    EXPECT_THAT(nlohmann::json::parse(read("a.json"))["description"].get<std::string>(), HasSubstr("closest attempt"));
    EXPECT_NEAR(json_from("pmsim run a.json --summary")["x"], -240, 0.04);
    EXPECT_TRUE(json_from("pmsim route room.json --to waterjump --budget 1000", 1)["miss"].is_null());
}

TEST_F(RouteCommand, SaysSoWhenTheScenariosOwnInputEndsTheRun) {
    const Outcome outcome = shell("pmsim route scenarios/courses/gaps.json --to 'x > 5000'");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("nothing was searched"));
}

TEST_F(RouteCommand, WritesItsBestWhenInterrupted) {
    // The second thread appears once the search is under way.
    const Outcome outcome = shell(R"sh(
        pmsim route room.json --to 'x > 20' --budget 1000000000000 --jobs 2 -o a.json &
        while kill -0 $! && [ "$(ls /proc/$!/task | wc -l)" = 1 ]; do sleep 0.02; done
        kill -INT $!
        kill -INT $!  # As timeout does, to the program and then to its group.
        wait $!)sh");
    ASSERT_EQ(outcome.status, 130) << outcome.err;
    const auto report = nlohmann::json::parse(outcome.out);
    EXPECT_EQ(json_from("pmsim run a.json --summary --measure 'arrival=first(time, x > 20)'")["arrival"],
              report["time"]);
}

TEST_F(RouteCommand, RefusesWhatItCannotDo) {
    EXPECT_TRUE(is_refused(shell("pmsim route room.json"), {"--to"}));
    EXPECT_TRUE(is_refused(shell("pmsim route room.json --to 'sped > 3'"), {"--to", "speed"}));
    EXPECT_TRUE(is_refused(shell(route + "--avoid ground"), {"--avoid", "text"}));
    EXPECT_TRUE(is_refused(shell(route + "--avoid 'x == 0'"), {"--avoid", "row 0"}));
    EXPECT_TRUE(is_refused(shell(route + "--style robot"), {"--style", "human"}));
    EXPECT_TRUE(is_refused(shell(route + "--set engine=source -o a.hltas"), {"GoldSrc"}));
    EXPECT_TRUE(is_refused(shell(route + "-o room.json"), {"room.json"}));
}

}  // namespace
}  // namespace pmsim::test
