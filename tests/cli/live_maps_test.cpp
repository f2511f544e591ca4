#include <filesystem>

#include <gmock/gmock.h>

#include "engines/goldsrc/entities/fixtures.hpp"
#include "support/workspace.hpp"

// Every command, on a map that moves.
namespace pmsim::test::live_commands {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class OnALiveMap : public Workspace {
protected:
    OnALiveMap() {
        std::filesystem::create_directory_symlink(source_path("scenarios/maps"), path("maps"));
        std::filesystem::create_directory_symlink(source_path("tests/conformance/entities"), path("cases"));
    }

    std::string run(const std::string& script) const { return out("set -eo pipefail\n" + script); }

    /// The value of an expression at the end of a run.
    [[nodiscard]] std::string value_of(const std::string& expression, const std::string& arguments) const {
        return run("pmsim run " + arguments + " --summary --measure \"it=" + expression +
                   R"(" | sed -E 's/.*"it": ([^,]*),.*/\1/' | tr -d '\n')");
    }
};

TEST_F(OnALiveMap, ExpressionsAskAboutAnEntityByItsNameOrItsNumber) {
    // The door is 96 high, and starts at 0.1 s at a speed of 100.
    EXPECT_EQ(value_of("floor(max(entity_z('gate')) + 0.5)", "maps/door.json"), "96");
    EXPECT_EQ(value_of("first(frame, entity_state('#6') == 'opening')", "maps/door.json"), "11");
    EXPECT_EQ(value_of("first(ENTITY_VZ('gate'), frame == 20)", "maps/door.json"), "100");
    EXPECT_EQ(value_of("entity_state('gate')", "maps/door.json"), "\"closing\"");
    EXPECT_EQ(value_of("start(entity_z('#7'))", "maps/door.json"), "-152");
    EXPECT_EQ(value_of("entity_solid('gate') + 2 * entity_solid('#3')", "maps/door.json"), "1");
}

TEST_F(OnALiveMap, AnEntityThatCannotBeAskedAboutIsRefused) {
    const auto asking = [&](const std::string& expression, const std::string& more = "") {
        return shell("pmsim run maps/boost.json --summary --measure \"it=" + expression + "\" " + more);
    };
    EXPECT_TRUE(is_refused(asking("entity_z('gat')"), {"measure.it", "did you mean 'gate'"}));
    EXPECT_TRUE(is_refused(asking("entity_z('#99')"), {"no entity '#99'"}));
    EXPECT_TRUE(is_refused(asking("entity_z(gate)"), {"name in quotes"}));
    EXPECT_TRUE(is_refused(asking("entity_zz('gate')"), {"did you mean 'entity_z'"}));
    EXPECT_TRUE(is_refused(asking("entity_state('gate') == 'top'"), {"shut, opening, open, closing or gone", "'top'"}));
    EXPECT_TRUE(is_refused(asking("entity_z('gate')", "--set entities=frozen"), {"only a live map"}));
}

TEST_F(OnALiveMap, ASweepOverMapsFindsTheEntityInEach) {
    const std::string map = contents_of(source_path("scenarios/maps/works.map"));
    write("more.map", R"({ "classname" "info_target" "targetname" "first" "origin" "0 0 7" })" + map);
    EXPECT_EQ(run("pmsim sweep maps/door.json --vary map=maps/works.map,more.map --format jsonl "
                  "--measure \"it=floor(max(entity_z('gate')) + 0.5)\" | grep -o '\"it\": [0-9]*'"),
              "\"it\": 96\n\"it\": 96\n");
}

TEST_F(OnALiveMap, AParamKeepsTheNameOfOneOfItsEvents) {
    EXPECT_EQ(value_of("trigger + 1", "maps/door.json --set params.trigger=4"), "5");
}

TEST_F(OnALiveMap, TheEntityTraceHasARowForEachMove) {
    EXPECT_EQ(run("pmsim run maps/lift.json --entity-trace - | cut -d, -f1,3,4,8,16 | sed -n '1,4p;$p'"),
              "frame,number,class,z,state\n0,7,func_plat,-152,bottom\n0,8,func_pushable,1,still\n41,7,func_plat,-150.5,"
              "rising\n"
              "142,7,func_plat,0,top\n");
    EXPECT_THAT(run("pmsim run cases/wall_toggle.json --entity-trace e.jsonl -o t.csv; cat e.jsonl"),
                AllOf(HasSubstr(R"("class": "func_wall_toggle")"), HasSubstr(R"("solid": 0, "state": "off")")));
    EXPECT_TRUE(is_refused(shell("pmsim run maps/boost.json --set entities=frozen --entity-trace e.csv"),
                           {"--entity-trace", "live map"}));
    EXPECT_TRUE(is_refused(shell("pmsim run maps/boost.json -o e.csv --entity-trace e.csv"), {"a file of its own"}));
}

TEST_F(OnALiveMap, AFrozenOneStandsStillWithoutAWarningAndOnlyGoldSrcHasLiveOnes) {
    write(
        "walk.json",
        R"({"map": "maps/works.map", "player": {"feet": [1300, 0, 0]}, "usercmds": [{"seconds": 0.4, "keys": ["forward"]}, {"seconds": 2}]})");
    EXPECT_EQ(value_of("z", "walk.json"), "196.03125");
    EXPECT_EQ(value_of("z", "walk.json --set entities=frozen"), "36.03125");
    EXPECT_EQ(shell("pmsim run walk.json --set entities=frozen").err, "");
    EXPECT_THAT(shell("pmsim run walk.json --set engine=source").err, HasSubstr("not simulated: doors that open"));
    EXPECT_TRUE(
        is_refused(shell("pmsim run walk.json --set engine=source --set entities=live"), {"entities", "'frozen'"}));
}

TEST_F(OnALiveMap, AnExplanationTellsWhatFiredCarriedAndBlocked) {
    EXPECT_THAT(run("pmsim run maps/door.json --explain 1:11"),
                AllOf(HasSubstr("the player uses func_button #5"), HasSubstr("func_button #5 fires func_door 'gate'"),
                      HasSubstr("func_door 'gate' is now opening")));
    EXPECT_THAT(run("pmsim run maps/lift.json --explain 100"), HasSubstr("func_plat #7 carries the player"));
    EXPECT_THAT(run("pmsim run cases/door_crush.json --explain 1:300"),
                AllOf(HasSubstr("the player blocks func_door"), HasSubstr("health goes from 100 to")));
}

TEST_F(OnALiveMap, EmittedCommandsReplayAtAnyFrameRateAndOnATurningFloor) {
    write(
        "ride.hltas",
        "version 1\nframes\n----------|------|------|0.010000001|-|-|150\ns03-------|------|------|0.0041|90|-|100\n");
    for (const std::string source :
         {"cases/train_loop.json --set fps_max=72", "cases/fan_ride.json",
          "cases/fan_ride.json --set usercmds=null --set hltas=ride.hltas --set fps_max=null"}) {
        run("pmsim run " + source +
            " --emit-usercmds flat.json -o a.csv; pmsim run flat.json -o b.csv; cmp a.csv b.csv");
    }
    EXPECT_TRUE(is_refused(shell("pmsim run maps/boost.json --set usercmds.0.length_ms=5"), {"length_ms", "msec"}));
}

TEST_F(OnALiveMap, ATurningFloorTurnsTheViewOfEveryKindOfInput) {
    write("still.hltas", "version 1\nframes\n----------|------|------|0.01|-|-|300\n");
    const std::string ride = "cases/fan_ride.json --set fps_max=null --set usercmds=null ";
    const double turned = std::stod(value_of("yaw", ride + R"(--set 'usercmds=[{"frames": 300}]')"));
    ASSERT_GT(std::abs(turned), 10);
    // A script's client rounds its view to 1/65536 of a circle in each frame.
    EXPECT_NEAR(std::stod(value_of("yaw", ride + "--set hltas=still.hltas")), turned, 1);
    EXPECT_NEAR(std::stod(value_of("yaw", ride + R"(--set 'inputs=[]' --set duration=3)")), turned, 0.01);
}

TEST_F(OnALiveMap, ThePlannerSeesWhereTheEntitiesAreNow) {
    // In the file the lift is at the top, so only a planner that sees it at the bottom knows when to jump.
    write(
        "hop.json",
        R"({"map": "maps/works.map", "player": {"feet": [1415, 0, 8]}, "usercmds": [{"seconds": 1.5, "auto": ["jump"]}]})");
    EXPECT_EQ(value_of("first(frame, jump)", "hop.json"), "1");
    // It meets the rising lift again and again, and is off it each time before a row can show it on the ground.
    EXPECT_EQ(value_of("count(jump) > 3 and count(onground and entity_state('#7') == 'rising') == 0", "hop.json"), "1");
}

TEST_F(OnALiveMap, AJumpIsMeasuredFromTheBlockAsItWasAtTheTakeOff) {
    write("jump.json", R"({"map": "maps/works.map", "player": {"feet": [200, 0, 0], "velocity": [320, 0, 0]},
        "usercmds": [{"keys": ["forward"]}, {"keys": ["forward", "jump"]}, {"until": "land", "seconds": 1, "keys": ["forward"]}]})");
    EXPECT_THAT(run("pmsim jumps jump.json --format jsonl"),
                AllOf(HasSubstr(R"("block": 160)"), Not(HasSubstr(R"("edge": null)"))));
}

TEST_F(OnALiveMap, AnObserverDrawsARiderOnTheLiftAndAPlayerInAnOpenDoorInNoSolid) {
    for (const std::string scenario : {"maps/lift.json", "maps/door.json"}) {
        EXPECT_EQ(run("pmsim observe " + scenario +
                      " --method hold,quake2,buffered,first+clip --format jsonl | grep -o '\"in_solid\": .' | sort -u"),
                  "\"in_solid\": 0\n")
            << scenario;
    }
}

TEST_F(OnALiveMap, OptimizeCanAimAtWhereAnEntityEndsUp) {
    write("idle.json", R"({"map": "maps/works.map", "player": {"feet": [-744, -1600, 0]},
        "usercmds": [{"seconds": 0.3, "keys": ["forward"]}, {"seconds": 0.3, "yaw": 180, "keys": ["forward"]}]})");
    run("pmsim optimize idle.json --maximize \"entity_x('crate')\" --evaluations 150 -o best.json");
    EXPECT_GT(std::stod(value_of("entity_x('crate')", "best.json")),
              std::stod(value_of("entity_x('crate')", "idle.json")));
}

TEST_F(OnALiveMap, OptimizeShortensAWaitOnlyAfterAPressThatFindsAnEntity) {
    write("wait.json", R"({"map": "maps/works.map", "player": {"feet": [496, 40, 0], "yaw": 90}, "usercmds": [
        {"keys": ["use"]}, {"frames": 100}, {"frames": 50, "yaw": 0, "keys": ["forward"]}]})");
    const auto best = [&](const std::string& more) {
        return std::stod(
            run("pmsim optimize wait.json --minimize time --where 'x > 550' --evaluations 300 -o out.json " + more +
                R"( | sed -E 's/.*"best": ([^,]*),.*/\1/')"));
    };
    EXPECT_LT(best(""), 0.5);
    EXPECT_GT(best("--set player.yaw=-90"), 1);
}

TEST_F(OnALiveMap, ANameThatASoundSharesMeansTheBrushEntity) {
    const std::string map = contents_of(source_path("scenarios/maps/works.map"));
    write("loud.map", map.substr(0, map.find("\n}\n}\n") + 5) +
                          R"({ "classname" "ambient_generic" "targetname" "gate" })" +
                          map.substr(map.find("\n}\n}\n") + 5));
    EXPECT_EQ(value_of("entity_state('#1')", "maps/door.json --set map=loud.map"), "\"still\"");
    EXPECT_EQ(value_of("entity_state('gate')", "maps/door.json --set map=loud.map"), "\"closing\"");
}

TEST_F(OnALiveMap, TheKeysOfEveryEntityCountInAnyLetterCaseButNamesDoNot) {
    static_cast<void>(
        run(R"(sed 's/"targetname"/"TargetName"/; s/"angles"/"ANGLES"/; s/"speed"/"Speed"/' maps/works.map > keys.map
        sed 's/"target" "gate"/"target" "Gate"/' maps/works.map > names.map)"));
    EXPECT_EQ(run("pmsim run maps/door.json --set map=keys.map"), run("pmsim run maps/door.json"));
    EXPECT_THAT(run("pmsim run maps/door.json --set map=names.map --explain 11"),
                HasSubstr("func_button #5 fires 'Gate', but nothing has that name"));
}

TEST_F(OnALiveMap, ACheckThatALevelChangeCutsShortSaysSo) {
    write("end.map", live::map_with(live::thing("trigger_changelevel", "map=next", live::around_player)));
    const auto warnings = [&](const std::string& expectation) {
        write("end.json", R"({"map": "end.map", "usercmds": [{"frames": 9}], "expect": [")" + expectation + "\"]}");
        return shell("pmsim test end.json").err;
    };
    EXPECT_THAT(warnings("x == 0"), HasSubstr("a level change ends the run in frame 1"));
    EXPECT_EQ(warnings("changelevel"), "");
}

TEST_F(OnALiveMap, ValidateRefusesAMapThatNeverSettles) {
    write("loop.map", live::map_with(live::thing("func_train", "target=here", live::far_away) +
                                     live::thing("path_corner", "targetname=here target=here")));
    EXPECT_TRUE(is_refused(shell("pmsim validate loop.map"), {"loop.map", "without end", "'here'"}));
}

TEST_F(OnALiveMap, OptimizeKeepsThePressThatOpensTheDoor) {
    run("pmsim optimize maps/door.json --minimize time --where 'x > 1240' --evaluations 150 -o best.json");
    EXPECT_LT(std::stod(value_of("time", "best.json")), std::stod(value_of("time", "maps/door.json")));
    EXPECT_EQ(value_of("x > 1240 and count(use) > 0", "best.json"), "1");
}

}  // namespace
}  // namespace pmsim::test::live_commands
