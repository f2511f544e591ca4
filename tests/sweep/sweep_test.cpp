#include <algorithm>

#include "formats/table/table_reader.hpp"
#include "workspace.hpp"

namespace pmsim::test {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

class SweepCommand : public HopWorkspace {
protected:
    [[nodiscard]] std::vector<std::string> column(std::string_view file, std::string_view name) const {
        TableReader reader(files().path(file));
        std::vector<std::string> cells;
        while (reader.next()) cells.emplace_back(reader.text(reader.find_column(name).value()));
        return cells;
    }
};

TEST_F(SweepCommand, WritesARowForEachCombinationInOrder) {
    output_of(
        "pmsim sweep hop.json --vary fps_max=50,100 --vary cvars.sv_gravity=0:0.3:0.15 --measure fast=speed -o t.csv");
    const std::string table = files().read("t.csv");
    EXPECT_THAT(table, StartsWith("fps_max,cvars.sv_gravity,frames,time,x,"));
    EXPECT_THAT(
        table.substr(0, table.find('\n')),
        EndsWith(",hash,rise,fast,passed,error,combination,combinations,fingerprint,timeouts,use_count,trigger_count,"
                 "carried_count,blocked_count,break_count,hurt_count,heal_count,item_count,changelevel_count"));
    EXPECT_THAT(column("t.csv", "time"), ElementsAre("0.1", "0.1", "0.1", "0.05", "0.05", "0.05"));
    EXPECT_THAT(column("t.csv", "cvars.sv_gravity"), ElementsAre("0", "0.15", "0.3", "0", "0.15", "0.3"));
    EXPECT_THAT(column("t.csv", "combination"), ElementsAre("1", "2", "3", "4", "5", "6"));
    EXPECT_THAT(column("t.csv", "combinations"), testing::Each("6"));
}

TEST_F(SweepCommand, GivesTheSummaryThatRunGives) {
    const std::string summary = output_of("pmsim run hop.json --set fps_max=72 --set cvars.sv_gravity=600 --summary");
    const std::size_t last = summary.find(R"(, "timeouts": 0,)");
    EXPECT_THAT(
        output_of(
            "pmsim sweep - --set fps_max=5 --set cvars.sv_gravity=600 --vary fps_max=72 --format jsonl <hop.json"),
        testing::AllOf(StartsWith(R"({"fps_max": 72, )" + summary.substr(1, last - 1) +
                                  R"(, "error": null, "combination": 1, "combinations": 1, "fingerprint": "s)"),
                       EndsWith(summary.substr(last))));
}

TEST_F(SweepCommand, GivesTheSameBytesForAnyJobs) {
    for (const std::string format : {"csv", "json", "jsonl"}) {
        const std::string sweep =
            "pmsim sweep hop.json --vary params.height=0:9:1 --vary fps_max=0:190:10 --format " + format;
        const Outcome one = shell(sweep + " --jobs 1");
        const Outcome many = shell(sweep + " --jobs 9");
        EXPECT_GE(std::ranges::count(one.out, '\n'), 200);
        EXPECT_EQ(one.out, many.out);
        EXPECT_EQ(one.err, many.err);
    }
}

TEST_F(SweepCommand, GoesOnPastABadCombination) {
    const Outcome outcome = shell("pmsim sweep hop.json --vary fps_max=-1,100 -o t.json");
    EXPECT_TRUE(is_refused(outcome, {"fps_max=-1", "hop.json", "above 0"}));
    EXPECT_THAT(column("t.json", "error"), ElementsAre(StartsWith("fps_max: expected a number above 0"), ""));
    EXPECT_THAT(column("t.json", "frames"), ElementsAre("", "5"));
}

TEST_F(SweepCommand, VariesTheEngine) {
    EXPECT_EQ(shell("pmsim sweep hop.json --vary engine=goldsrc,cs16 --measure 'tired=stamina > 0' -o t.csv").status,
              2);
    EXPECT_THAT(column("t.csv", "error"), ElementsAre(HasSubstr("unknown name 'stamina'"), ""));
    EXPECT_THAT(column("t.csv", "tired"), ElementsAre("", "1"));
}

TEST_F(SweepCommand, HasAColumnForEveryCombinationsMeasures) {
    output_of(R"(pmsim sweep hop.json --vary 'measure={"a":"1"},{"b":"2"}' --vary 'expect=[],["z > 0"]' -o t.csv)");
    EXPECT_THAT(column("t.csv", "a"), ElementsAre("1", "1", "", ""));
    EXPECT_THAT(column("t.csv", "b"), ElementsAre("", "", "2", "2"));
    EXPECT_THAT(column("t.csv", "passed"), ElementsAre("", "1", "", "1"));
}

TEST_F(SweepCommand, FailsAnExpectationOnlyWithCheck) {
    output_of("pmsim sweep hop.json --vary params.height=0,50 -o t.csv");
    EXPECT_THAT(column("t.csv", "passed"), ElementsAre("1", "0"));
    const Outcome checked = shell("pmsim sweep hop.json --vary params.height=0,50 --check");
    EXPECT_EQ(checked.status, 1);
    EXPECT_THAT(checked.err, HasSubstr("at params.height=50: expected count(jump) == 1, found 0"));
}

TEST_F(SweepCommand, ShowsEachWarningOnce) {
    EXPECT_EQ(shell("pmsim sweep hop.json --set map_scale=2 --vary fps_max=10:200:10").err,
              "pmsim: warning: hop.json: map_scale has no effect without a .map file\n");
}

TEST_F(SweepCommand, NeverPassesACheckOfNothing) {
    files().write("t.csv", "kept");
    EXPECT_TRUE(is_refused(shell("pmsim sweep hop.json --set expect=null --vary fps_max=50 --check -o t.csv"),
                           {"--check", "nothing to check"}));
    EXPECT_EQ(files().read("t.csv"), "kept");
    const std::string some = R"(pmsim sweep hop.json --vary 'expect=[],["z > 0"]' --check -o t.csv)";
    for (const std::string resume : {"", " --resume"})
        EXPECT_TRUE(is_refused(shell(some + resume), {"nothing is expected in 1 of 2"}));
}

TEST_F(SweepCommand, KeepsTheTypeOfEachValueInJson) {
    const std::string sweep = R"(pmsim sweep hop.json --vary player.longjump=false --vary fps_max=null )"
                              R"(--vary 'player.velocity=[1, 0, 0]' --vary 'cvars={"sv_gravity":600}' )"
                              R"(--vary 'description="true"' --vary engine=cs16 --vary player.yaw=-1.50)";
    for (const std::string format : {"json", "jsonl"}) {
        EXPECT_THAT(
            output_of(sweep + " --format " + format),
            HasSubstr(R"({"player.longjump": false, "fps_max": null, "player.velocity": [1,0,0], )"
                      R"("cvars": {"sv_gravity":600}, "description": "true", "engine": "cs16", "player.yaw": -1.5,)"));
    }
    EXPECT_THAT(output_of(sweep), HasSubstr(R"(false,null,"[1, 0, 0]","{""sv_gravity"":600}",true,cs16,-1.5,)"));
}

TEST_F(SweepCommand, RefusesAnAxisThatALaterOneReplaces) {
    for (const std::string axes : {
             "fps_max=50,100 --vary frametime=0.01",
             "tickrate=50,100 --vary FPS_MAX=20",
             "frametime=0.01,0.02 --vary tickrate=20 --set engine=source",
             "fps_max=50,100 --vary tickrate=20 --vary engine=source,goldsrc",
             "player.feet.2=0,9 --vary player.origin=[0,0,50]",
             "player.origin=[0,0,50],[0,0,60] --vary player.feet=[0,0,0]",
             "player.velocity.0=1,2 --vary player.velocity=[0,0,0]",
             "usercmds.1.frames=1,2 --vary usercmds.01.frames=3",
             "cvars.sv_gravity=1,2 --vary cvars={}",
             "player.velocity=[1,0,0],[2,0,0] --vary player.velocity.0=3",
         }) {
        for (const std::string command : {"sweep hop.json", "view hop.json -o t.svg"})
            EXPECT_TRUE(is_refused(shell("pmsim " + command + " --vary " + axes), {"no effect", "replaces it"}))
                << axes;
    }
    output_of("pmsim sweep hop.json --vary player.velocity=[1,0,0],[2,0,0] --vary player.velocity.1=3,4 -o t.csv");
    EXPECT_EQ(column("t.csv", "hash").size(), 4);
    output_of("pmsim sweep hop.json --set engine=source --vary tickrate=50,100 --vary fps_max=20 -o t.csv");
    EXPECT_THAT(column("t.csv", "frames"), ElementsAre("5", "5"));
}

TEST_F(SweepCommand, LeavesAMeasureTheNameOfANewerColumn) {
    const std::string options = " hop.json --measure timeouts=7 --measure fingerprint=8 --measure hurt_count=9";
    EXPECT_THAT(output_of("pmsim run --summary" + options),
                testing::AllOf(testing::HasSubstr(
                                   R"("timeouts": 7, "fingerprint": 8, "hurt_count": 9, "passed": 1, "timeouts_": 0,)"),
                               testing::HasSubstr(R"("hurt_count_": 0,)")));
    const std::string sweep = "pmsim sweep --vary fps_max=50,100" + options;
    output_of(sweep + " -o t.csv; " + sweep + " --shard 1/2 -o 1.csv; " + sweep + " --shard 2/2 -o 2.csv");
    EXPECT_THAT(column("t.csv", "timeouts"), ElementsAre("7", "7"));
    EXPECT_THAT(column("t.csv", "hurt_count"), ElementsAre("9", "9"));
    EXPECT_THAT(column("t.csv", "hurt_count_"), ElementsAre("0", "0"));
    EXPECT_THAT(column("t.csv", "timeouts_"), ElementsAre("0", "0"));
    EXPECT_THAT(column("t.csv", "fingerprint_"), testing::Each(StartsWith("s")));
    output_of("pmsim merge 1.csv 2.csv | cmp - t.csv; head -2 t.csv >cut.csv; " + sweep +
              " --resume -o cut.csv; cmp {cut,t}.csv");
    output_of("sed -Ei 's/(,[^,]*){2}$//' ?.csv; pmsim merge 1.csv 2.csv | cmp - t.csv");
}

TEST_F(SweepCommand, ReadsAMapOnce) {
    // A pipe gives its text to only one reader.
    files().write("text", R"({"classname" "worldspawn"})");
    output_of(R"(mkfifo once.map; cat text >once.map &
                 timeout 60 pmsim sweep hop.json --set map=once.map --vary brushes.0.mins.0=-520:-501:1 -o t.csv)");
    EXPECT_EQ(column("t.csv", "hash").size(), 20);
}

TEST_F(SweepCommand, RefusesBadUsageAndLeavesTheFile) {
    files().write("t.csv", "kept");
    const std::vector<std::pair<std::string, std::string>> cases{
        {"--vary fps_mx=1", "did you mean 'fps_max'"},
        {"--vary params.heigt=1", "did you mean 'height'"},
        {"--vary fps_max", "PATH=LIST"},
        {"--vary fps_max=1:2", "FIRST:LAST:STEP"},
        {"--vary fps_max=1:1e5:1 --vary params.height=1:1e5:1", "limit"},
        {"--vary fps_max=1:1e6:1 --set stop=sped", "did you mean 'speed'"},
        {"--vary fps_max=1 --measure fps_max=z", "rename the measure"},
        {"--vary fps_max=1 --shard 0/2", "--shard"},
        {"--vary fps_max=1 --observe --check", "--observe"},
        {"--vary fps_max=1 --traces hop.json", "cannot write"},
        {"--vary map=t.csv", "one of the inputs"},
    };
    for (const auto& [options, words] : cases) {
        EXPECT_TRUE(is_refused(shell("pmsim sweep hop.json -o t.csv " + options), {words})) << options;
        EXPECT_EQ(files().read("t.csv"), "kept");
    }
    EXPECT_TRUE(is_refused(shell("pmsim sweep hop.json --vary fps_max=1 -o hop.json"), {"one of the inputs"}));
    EXPECT_TRUE(is_refused(shell("pmsim sweep hop.json --vary fps_max=1 >/dev/full"), {"No space"}));
}

TEST_F(SweepCommand, KeepsEachTrace) {
    EXPECT_EQ(shell("pmsim sweep hop.json --vary fps_max=0:100:10 --shard 1/5 --traces a/b").status, 2);
    EXPECT_EQ(output_of("ls a/b"), "06.csv\n11.csv\n");
    EXPECT_EQ(files().read("a/b/06.csv"), output_of("pmsim run hop.json --set fps_max=50"));
    EXPECT_TRUE(is_refused(shell("cp hop.json 1.json; pmsim sweep 1.json --vary fps_max=9 --format json --traces ."),
                           {"1.json", "elsewhere"}));
}

TEST_F(SweepCommand, StartsABillionCombinationsAtOnceAndEndsWithItsReader) {
    const Outcome outcome =
        shell("pmsim sweep hop.json --vary fps_max=10:1009:1 --vary params.height=1:1e6:1 | head -3 | cut -d, -f1,2");
    EXPECT_EQ(outcome.out, "fps_max,params.height\n10,1\n10,2\n");
    EXPECT_EQ(outcome.err, "");
}

TEST_F(SweepCommand, WritesTheObserversSummaries) {
    const std::string options = " scenarios/jump.json --set network.methods=hold,second --set network.loss=0.3";
    output_of("pmsim sweep --observe --vary network.latency=0:0.1:0.1 -o t.csv" + options);
    output_of("pmsim observe --summary --set network.latency=0.1 -o one.csv" + options);
    EXPECT_THAT(column("t.csv", "method"), ElementsAre("hold", "second", "hold", "second"));
    EXPECT_THAT(column("t.csv", "combination"), ElementsAre("1", "1", "2", "2"));
    EXPECT_EQ(column("t.csv", "mean_error")[3], column("one.csv", "mean_error")[1]);
    EXPECT_EQ(output_of("pmsim sweep --observe --vary network.seed=1:12:1 --jobs 1" + options),
              output_of("pmsim sweep --observe --vary network.seed=1:12:1 --jobs 5" + options));
}

}  // namespace
}  // namespace pmsim::test
