#include "analysis/observer/watching.hpp"
#include "support/files.hpp"
#include "support/program.hpp"

namespace pmsim::test {
namespace {

class ObserveCommand : public testing::Test {
protected:
    ObserveCommand() { scratch.write("flight.json", straight_flight); }

    [[nodiscard]] Outcome observe_with(const std::string& arguments) const {
        return run_shell("pmsim observe flight.json " + arguments, scratch.folder());
    }

    Scratch scratch;
};

TEST_F(ObserveCommand, WritesRowsByFrameAndThenByMethod) {
    EXPECT_THAT(
        observe_with("--method 'First+Sync, hold' --set player.velocity.0=100 --set player.yaw=-90 | head -n4").out,
        testing::StartsWith("frame,time,method,true_x,true_y,true_z,true_yaw,x,y,z,yaw,error,yaw_error,snap,"
                            "sequence,age,frozen,turtle,in_solid\n"
                            "5,0.05,First+Sync,5,0,0,270,5,0,0,0,0,90,0,0,0.05,0,0,0\n"
                            "5,0.05,hold,5,0,0,270,0,0,0,0,5,90,0,0,0.05,0,0,0\n"
                            "6,0.06,First+Sync,"));
}

TEST_F(ObserveCommand, NamesItsListsInJson) {
    EXPECT_THAT(observe_with("--format json").out, testing::StartsWith(R"({"version": 1, "frames": [)"));
    EXPECT_EQ(observe_with("--summary -o out.json --snapshots packets.json").status, 0);
    EXPECT_THAT(scratch.read("out.json"), testing::StartsWith(R"({"version": 1, "methods": [)"));
    EXPECT_THAT(scratch.read("packets.json"), testing::StartsWith(R"({"version": 1, "snapshots": [)"));
}

TEST_F(ObserveCommand, ComparesSixMethodsByDefault) {
    EXPECT_EQ(observe_with("--set network=null --summary | cut -d, -f1 | xargs").out,
              "method quake2 buffered hybrid first second second+sync+clip+blend\n");
}

TEST_F(ObserveCommand, LeavesTheStatisticsEmptyWhenNothingArrives) {
    const Outcome outcome = observe_with("--method hold --set network.loss=1 --summary --snapshots packets.csv");
    EXPECT_THAT(outcome.out, testing::EndsWith("\nhold,0,,,,,,,,,,,,21,21,0,360,\n"));
    EXPECT_THAT(scratch.read("packets.csv"),
                testing::StartsWith("sequence,time,arrival,fate,x,y,z,yaw,vx,vy,vz,ax,ay,az,omega,alpha,mass,inertia,"
                                    "fx,fy,fz,torque\n0,0,,lost,0,0,0,0,320,0,0,0,0,0,0,0,80,13653.333,0,0,0,0\n"));
}

TEST_F(ObserveCommand, TheSameSeedGivesTheSameBytes) {
    const std::string link = "--set network.jitter=0.05 --set network.loss=0.2 --set network.seed=";
    const Outcome first = observe_with(link + "9007199254740992");
    ASSERT_EQ(first.status, 0) << first.err;
    EXPECT_EQ(observe_with(link + "9007199254740992").out, first.out);
    EXPECT_NE(observe_with(link + "2").out, first.out);
}

TEST_F(ObserveCommand, RefusesBadSettings) {
    const std::vector<std::pair<std::string, std::string>> faults{
        {"--method quake3", "did you mean 'quake2'"},
        {"--method first+snyc", "did you mean 'sync'"},
        {"--method quake2+clip", "+clip goes only with hybrid, first, second or force"},
        {"--method hybrid+sync", "+sync goes only with first, second or force"},
        {"--method first+sync+sync", "given twice"},
        {"--set 'network.methods=[]'", "at least one method"},
        {"--set 'network.methods=[\"hold\", 2]'", "network.methods.1"},
        {"--set network.latancy=1", "did you mean 'latency'"},
        {"--set network.latency=-1", "network.latency"},
        {"--set network.loss=1.5", "from 0 to 1"},
        {"--set network.render_rate=0", "above 0"},
        {"--set network.blend_time=0", "above 0"},
        {"--set network.seed=1.5", "a whole number"},
        {"--set 'network.outages=[{\"start\": 1}]'", "'seconds'"},
        {"--set network.quantisation=delta --set network.delta_struct=clientdata", "did you mean 'clientdata_t'"},
        {"--snapshots flight.json", "one of the inputs"},
        {"--snapshots same.csv -o same.csv", "--snapshots"},
        {"--snapshots -", "--snapshots"},
    };
    for (const auto& [arguments, words] : faults)
        EXPECT_TRUE(is_refused(observe_with(arguments), {words})) << arguments;
}

TEST_F(ObserveCommand, RunChecksTheNetworkAndOtherwiseIgnoresIt) {
    const auto run_with = [&](const std::string& setting) {
        return run_shell("pmsim run flight.json --summary --set " + setting, scratch.folder());
    };
    EXPECT_TRUE(is_refused(run_with("network.loss=2"), {"network.loss"}));
    EXPECT_EQ(run_with("network.loss=1").out, run_with("network=null").out);
}

TEST_F(ObserveCommand, ReportsABrokenDeltaListWithItsLine) {
    scratch.write("delta.lst", "thing_t none\n{\n  DEFINE_DELTA( origin[0], DT_FLOAT, 64, 1.0 )\n}\n");
    scratch.write("out.csv", "as it was");
    EXPECT_TRUE(
        is_refused(observe_with("--set network.quantisation=delta --set network.delta_file=delta.lst -o out.csv"),
                   {"delta.lst: line 3", "from 1 to 32"}));
    EXPECT_EQ(scratch.read("out.csv"), "as it was");
}

TEST_F(ObserveCommand, EncodesAsADeltaListSays) {
    std::string list = "coarse_t none { DEFINE_DELTA(angles[1], DT_ANGLE, 8, 1)\n";
    for (const char* field : {"origin[0]", "origin[1]", "origin[2]", "velocity[0]", "velocity[1]", "velocity[2]"})
        list += "DEFINE_DELTA(" + std::string(field) + ", DT_SIGNED | DT_FLOAT, 8, 1)\n";
    scratch.write("delta.lst", list + "}");
    const std::string file = "--set network.delta_file=delta.lst --set network.delta_struct=coarse_t ";
    EXPECT_EQ(
        observe_with(file + "--set network.quantisation=delta -o /dev/null --snapshots - | tail -n1 | cut -d, -f5,9")
            .out,
        "127,127\n");
    EXPECT_THAT(observe_with(file + "--summary").err, testing::HasSubstr("has no effect unless"));
}

}  // namespace
}  // namespace pmsim::test
