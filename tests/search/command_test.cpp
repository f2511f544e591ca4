#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "sweep/workspace.hpp"

namespace pmsim::test {
namespace {

using testing::HasSubstr;

class OptimizeCommand : public HopWorkspace {
protected:
    nlohmann::json json_from(const std::string& script) const { return nlohmann::json::parse(output_of(script)); }

    void write_script() const {
        files().write("run.hltas",
                      "version 1\nhlstrafe_version 5\nframes\n// Go.\n"
                      "----------|------|------|0.010000001|0|-|1|bxt_timer_start\n"
                      "lgagstminspeed 40\n"
                      "----------|f-----|------|0.010000001|30|-|50|echo running\n"
                      "// Done.\n");
    }
};

TEST_F(OptimizeCommand, GivesTheSameFileForAnyJobsAndAnotherForAnotherSeed) {
    const std::string command = "pmsim optimize hop.json --maximize speed --max-frames 60 --evaluations 200 ";
    const std::string report = output_of(command + "--seed 3 --jobs 1 -o one.json");
    EXPECT_EQ(output_of(command + "--seed 3 --jobs 5 -o five.json"), report);
    EXPECT_EQ(files().read("five.json"), files().read("one.json"));
    EXPECT_THAT(report, HasSubstr(R"("evaluations": 200)"));
    output_of(command + "--seed 4 -o other.json");
    EXPECT_NE(files().read("other.json"), files().read("one.json"));
}

TEST_F(OptimizeCommand, KeepsTheOtherKeysAndFindsTheMapFromAnotherFolder) {
    const auto report = json_from(
        "mkdir out; pmsim optimize scenarios/maps/gap.json --set cvars.sv_gravity=600 --set stop='frame >= 40' "
        "--set measure.top='max(speed)' --maximize top --evaluations 40 -o out/best.json");
    const auto summary = json_from("cd out; pmsim run best.json --summary");
    EXPECT_GT(report["best"], report["initial"]);
    EXPECT_EQ(summary["top"], report["best"]);
    EXPECT_EQ(summary["frames"], report["frames"]);
    const auto written = nlohmann::json::parse(files().read("out/best.json"));
    EXPECT_EQ(written["cvars"]["sv_gravity"], 600);
    EXPECT_EQ(written["stop"], "frame >= 40");
}

TEST_F(OptimizeCommand, KeepsAScriptsCommentsAndCommands) {
    write_script();
    const auto report =
        json_from("pmsim optimize run.hltas --minimize time --where 'x > 100' --evaluations 150 -o best.hltas");
    EXPECT_LT(report["best"], report["initial"]);
    EXPECT_EQ(json_from("pmsim run best.hltas --summary")["time"], report["best"]);
    EXPECT_EQ(output_of("grep -oE '//.*|lgagstmin.*|[|]1[|]bxt.*|echo.*' best.hltas"),
              "// Go.\n|1|bxt_timer_start\nlgagstminspeed 40\necho running\n// Done.\n");
}

TEST_F(OptimizeCommand, PutsAScriptBesideTheScenarioThatNamesIt) {
    write_script();
    const std::string command =
        "pmsim optimize hop.json --set usercmds=null --set hltas=run.hltas --maximize y --where 'frame <= 51' "
        "--evaluations 50 -o ";
    const auto report = json_from("mkdir out; " + command + "out/best.json");
    EXPECT_GT(report["best"], report["initial"]);
    EXPECT_EQ(json_from("pmsim run out/best.json --summary")["y"], report["best"]);
    EXPECT_THAT(files().read("out/best.hltas"), HasSubstr("// Done."));
    EXPECT_TRUE(is_refused(shell(command + "run.json"), {"run.hltas", "one of the inputs"}));
}

TEST_F(OptimizeCommand, WritesNothingIfNoInputMeetsTheConstraint) {
    files().write("best.json", "old");
    const Outcome outcome =
        shell("pmsim optimize hop.json --maximize x --where 'health > 100' --evaluations 30 -o best.json");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, HasSubstr(R"("best": null)"));
    EXPECT_THAT(outcome.err, HasSubstr("health > 100"));
    EXPECT_EQ(files().read("best.json"), "old");
}

TEST_F(OptimizeCommand, WarnsOfAnEventThatIsAskedOfTheLastRowOnlyIfTheBestRunHadItEarlier) {
    const std::string command = "pmsim optimize hop.json --evaluations 30 ";
    EXPECT_THAT(shell(command + "--maximize z --where 'not jump' --max-frames 9").err, HasSubstr("count(jump)"));
    EXPECT_EQ(shell(command + "--minimize time --where jump").err, "");
}

TEST_F(OptimizeCommand, WritesItsBestWhenInterrupted) {
    // The second thread appears once the search is under way.
    const Outcome outcome = shell(R"sh(
        pmsim optimize hop.json --maximize speed --evaluations 1000000000 --jobs 2 -o best.json &
        while kill -0 $! && [ "$(ls /proc/$!/task | wc -l)" = 1 ]; do sleep 0.02; done
        kill -INT $!
        wait $!)sh");
    ASSERT_EQ(outcome.status, 130) << outcome.err;
    EXPECT_EQ(json_from("pmsim run best.json --summary")["speed"], nlohmann::json::parse(outcome.out)["best"]);
}

TEST_F(OptimizeCommand, RefusesWhatItCannotDo) {
    const std::string command = "pmsim optimize hop.json ";
    EXPECT_TRUE(is_refused(shell(command), {"--maximize", "--minimize"}));
    EXPECT_TRUE(is_refused(shell(command + "--maximize x --minimize y"), {"--maximize", "--minimize"}));
    EXPECT_TRUE(is_refused(shell(command + "--maximize sped"), {"--maximize", "speed"}));
    EXPECT_TRUE(is_refused(shell(command + "--maximize x --where ground"), {"--where", "text"}));
    EXPECT_TRUE(is_refused(shell(command + "--maximize x --method best"), {"--method", "greedy"}));
    EXPECT_TRUE(is_refused(shell(command + "--maximize x -o hop.json"), {"one of the inputs"}));
    EXPECT_TRUE(is_refused(shell(command + "--maximize x -o best.hltas"), {"best.hltas", ".json"}));
    EXPECT_TRUE(is_refused(shell(command + "--maximize x --set usercmds=[]"), {"hop.json", "at least one frame"}));
    EXPECT_TRUE(is_refused(shell("pmsim optimize scenarios/key_opposites.json --maximize x"), {"--emit-usercmds"}));
}

}  // namespace
}  // namespace pmsim::test
