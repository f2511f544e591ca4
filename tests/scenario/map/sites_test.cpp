#include <filesystem>
#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/jump_workspace.hpp"
#include "support/map_builder.hpp"

namespace pmsim::test {
namespace {

class MapSites : public Workspace {
protected:
    MapSites() {
        std::filesystem::create_directory_symlink(source_path("scenarios/maps"), folder() / "maps");
        std::filesystem::create_directory(folder() / "valve");
        write("valve/Room.bsp", sample_bsp().bytes());
        write("own.map",
              "{\n\"classname\" \"worldspawn\"\n" + box_brush({{-512, -512, -16}, {512, 512, 0}}) + "}\n" +
                  brush_entity("trigger_multiple", "finish", {{100, -64, 0}, {110, 64, 64}}) +
                  brush_entity("trigger_teleport", "exit\"\n\"target\" \"2", {{200, -64, 0}, {210, 64, 64}}) +
                  R"({"classname" "info_player_start" "origin" "0 0 36"}
{"classname" "info_player_start" "targetname" "side" "origin" "0 300 36" "angle" "90"}
{"classname" "info_target" "targetname" "2" "origin" "-300 -300 0" "angles" "0 45 0"}
{"classname" "light" "targetname" "=lamp" "origin" "60 0 100"})");
    }

    static std::string brush_entity(const std::string& classname, const std::string& name, const Box& box) {
        return "{\n\"classname\" \"" + classname + "\"\n\"targetname\" \"" + name + "\"\n" + box_brush(box) + "}\n";
    }

    /// The last row of a walk forward.
    [[nodiscard]] std::string walked(const std::string& options, const std::string& columns) const {
        return out("pmsim run " + options + R"( --set 'usercmds=[{"seconds":2,"keys":["forward"]}]' --columns )" +
                   columns + " | tail -1");
    }
};

TEST_F(MapSites, AreListedInTheOrderOfTheFile) {
    EXPECT_EQ(out("pmsim entities own.map"), R"(number,class,name,target,x,y,z,min_x,min_y,min_z,max_x,max_y,max_z,role
0,worldspawn,,,0,0,0,-512,-512,-16,512,512,0,world
1,trigger_multiple,finish,,0,0,0,100,-64,0,110,64,64,trigger
2,trigger_teleport,exit,2,0,0,0,200,-64,0,210,64,64,teleport
3,info_player_start,,,0,0,36,,,,,,,start
4,info_player_start,side,,0,300,36,,,,,,,start
5,info_target,2,,-300,-300,0,,,,,,,destination
6,light,'=lamp,,60,0,100,,,,,,,ignored
)");
    EXPECT_THAT(out("pmsim entities valve/Room.bsp"), testing::ContainsRegex("func_wall,wall,.*,solid"));
    EXPECT_THAT(out("pmsim entities maps/gadgets.bsp --format jsonl"),
                HasSubstr(R"("number": 8, "class": "trigger_teleport", "name": "", "target": "again", "x": 500)"));
    EXPECT_TRUE(is_refused(shell("pmsim entities maps/gap.json"), {"gap.json", ".bsp or .map"}));
}

TEST_F(MapSites, AnEmptyFileIsNoMapAndIsNamedOnce) {
    write("empty.map", "");
    for (const std::string command : {"entities", "validate"})
        EXPECT_EQ(shell("pmsim " + command + " empty.map").err, "pmsim: empty.map: expected a map, found no entity\n");
}

TEST_F(MapSites, ThePlayerStartsAtOneByNameOrByNumber) {
    const auto start = [&](const std::string& choice) {
        return out("pmsim run own.map --set usercmds.0={} --columns x,y,z,yaw --set 'player.start=" + choice +
                   "' | sed -n 2,3p | awk -F, 'NR == 1 {printf \"%s,%s,%s,\", $1, $2, $3} NR == 2 {print $4}'");
    };
    EXPECT_EQ(start("1"), "0,0,37,0\n");
    EXPECT_EQ(start("SIDE"), "0,300,37,90\n");
    EXPECT_EQ(start("3"), "-300,-300,37.03125,45\n");
    EXPECT_EQ(start("\"2\""), start("3"));
    EXPECT_EQ(start("#4"), start("side"));
    EXPECT_TRUE(is_refused(shell("pmsim run own.map --set usercmds.0={} --set player.start=2"), {"#5", "#4"}));
    EXPECT_TRUE(is_refused(shell("pmsim run own.map --set usercmds.0={} --set player.start=4"), {"from 1 to 3"}));
    EXPECT_TRUE(is_refused(shell("pmsim run own.map --set usercmds.0={} --set player.start=sde"), {"'side'"}));
}

TEST_F(MapSites, InsideHoldsFromTheFirstTouchInEveryEngine) {
    for (const std::string settings : {"engine=goldsrc", "entities=frozen", "engine=css", "engine=idtech4"}) {
        const std::string stop = "own.map --set " + settings + " --set \"stop=inside('finish')\"";
        EXPECT_THAT(std::stod(walked(stop, "x")), AllOf(testing::Ge(84), testing::Lt(88))) << settings;
    }
}

TEST_F(MapSites, InsideHoldsInTheFrameOfATeleport) {
    EXPECT_THAT(walked("own.map --set \"stop=inside('exit')\"", "x,events"), StartsWith("-300,teleport"));
}

TEST_F(MapSites, APointIsNearWithin32UnitsOfTheBox) {
    // It is 28 above the head, which leaves 15.5 on the level.
    EXPECT_NEAR(std::stod(walked("own.map --set \"stop=inside('light')\"", "x")), 60 - 16 - 15.5 + 1.5, 1.6);
    EXPECT_TRUE(
        is_refused(shell("pmsim run own.map --set usercmds.0={} --set \"stop=inside('finsh')\""), {"'finish'"}));
}

TEST_F(MapSites, ASolidIsTouchedFromOutsideAndWhereItNowIs) {
    EXPECT_EQ(walked("valve/Room.bsp --set player.yaw=90 --set \"stop=inside('wall')\"", "y"), "183.96875\n");
    EXPECT_THAT(
        out("pmsim run maps/lift.json --summary --measure \"apart=count(z > 100 and z < 150 and not inside('#7'))\" "
            "--measure \"risen=count(z > 100 and z < 150) > 9\""),
        HasSubstr(R"("apart": 0, "risen": 1)"));
}

TEST_F(MapSites, InsideFollowsAShapeThatIsVaried) {
    write("wall.json",
          jump_with(R"("params": {"at": 0}, "water": [{"name": "pool", "mins": ["at", -9, 0], "maxs": [999, 9, 1]}])"));
    const std::string lies_still = "wall.json --set 'usercmds=[{}]' --vary params.at=";
    EXPECT_EQ(out("pmsim solve " + lies_still + "0:40 --whole --where \"inside('pool')\""), "from,to\n0,16\n");
    EXPECT_EQ(out("pmsim sweep " + lies_still + "16,17 --measure \"wet=inside('pool')\" --columns wet"), "wet\n1\n0\n");
}

TEST_F(MapSites, AFolderGivesTheMapThatAScriptLoads) {
    write("run.hltas", "version 1\nload_command sv_cheats 1;map room\nframes\n----------|------|------|0.01|-|-|1\n");
    EXPECT_EQ(out("pmsim run run.hltas --set map=valve"), out("pmsim run run.hltas --set map=valve/Room.bsp"));
    EXPECT_THAT(out("pmsim run run.hltas --set map=valve/ --emit-usercmds -"), HasSubstr("valve/Room.bsp"));
    EXPECT_THAT(out("pmsim run run.hltas --set map=valve --emit-usercmds copy.hltas -o t.csv; cat copy.hltas"),
                HasSubstr(";map room"));
    EXPECT_TRUE(is_refused(shell("pmsim run run.hltas --set map=maps"), {"maps", "'room.bsp'"}));
    EXPECT_TRUE(is_refused(shell("pmsim run maps/gap.json --set map=valve"), {"a script with a map command"}));
    write("valve/course.bsp", sample_bsp().bytes());
    EXPECT_THAT(out("pmsim import maps/strafe.dem --map valve"), HasSubstr("valve/course.bsp"));
    EXPECT_EQ(shell("pmsim jumps maps/strafe.dem --set map=valve").status, 0);
}

}  // namespace
}  // namespace pmsim::test
