#include "scenario/map/fixtures.hpp"

namespace pmsim::test {
namespace {

Vec3 push_velocity(const std::string& keys) { return parts_of("trigger_push", keys).triggers.at(0).velocity; }

TEST(MapEntities, SolidClassesAreSolidUnlessTheirFlagSaysOtherwise) {
    const std::vector<std::pair<int, std::vector<std::string>>> classes_by_flag{
        {0,
         {"func_wall", "func_breakable", "func_pushable", "func_button", "func_plat", "func_platrot", "momentary_door",
          "func_healthcharger", "func_recharge", "func_tank", "func_tanklaser", "func_tankrocket", "func_tankmortar",
          "func_vehicle", "func_guntarget", "func_trackchange", "func_trackautochange", "button_target"}},
        {1, {"func_wall_toggle", "func_rot_button"}},
        {2, {"func_conveyor"}},
        {8, {"func_door", "func_door_rotating", "func_train", "func_tracktrain", "func_pendulum"}},
        {64, {"func_rotating"}},
    };
    for (const auto& [flag, classes] : classes_by_flag) {
        for (const std::string& name : classes) {
            EXPECT_EQ(parts_of(name, key("spawnflags", std::to_string(255 - flag))).solids.size(), 1) << name;
            EXPECT_EQ(parts_of(name, key("spawnflags", std::to_string(flag))).solids.empty(), flag != 0) << name;
        }
    }
    for (const char* name : {"func_illusionary", "func_detail_illusionary", "trigger_once", "FUNC_WALL",
                             "func_tankcontrols", "momentary_rot_button"})
        EXPECT_THAT(parts_of(name).solids, IsEmpty()) << name;
    EXPECT_EQ(parts_of("momentary_rot_button", key("spawnflags", "1")).solids.size(), 1);
}

TEST(MapEntities, WhateverIsNotSolidIsALadderWithThatSkin) {
    const std::string skin = key("skin", "-16");
    EXPECT_EQ(parts_of("func_train", skin + key("spawnflags", "8")).ladders.size(), 1);
    EXPECT_EQ(parts_of("func_rotating", skin + key("spawnflags", "64")).ladders.size(), 1);
    EXPECT_EQ(parts_of("momentary_rot_button", skin).ladders.size(), 1);
    EXPECT_THAT(parts_of("func_train", skin).ladders, IsEmpty());
    EXPECT_THAT(parts_of("func_wall", skin).ladders, IsEmpty());
}

TEST(MapEntities, ATeleportToNowhereIsWarnedOfUnlessItSparesPlayers) {
    const auto warnings = [](const std::string& keys) {
        return map_from(entity("trigger_teleport", keys + box_brush(cube))).warnings;
    };
    EXPECT_THAT(warnings(key("target", "end")), ElementsAre(AllOf(HasSubstr("names nothing"), HasSubstr("'end'"))));
    EXPECT_THAT(warnings(""), ElementsAre(HasSubstr("line 1: skipped a teleport that has no target")));
    EXPECT_THAT(warnings(key("target", "end") + key("spawnflags", "2")), IsEmpty());
}

TEST(MapEntities, SkinMakesALiquidOrALadder) {
    for (const char* name : {"func_water", "func_illusionary", "func_door"}) {
        EXPECT_EQ(parts_of(name, key("skin", "-4")).liquids.at(0).contents, Contents::slime);
        EXPECT_EQ(parts_of(name, key("skin", "-16")).ladders.size(), 1);
        const WorldParts nothing = parts_of(name, key("skin", "-1"));
        EXPECT_TRUE(nothing.solids.empty() && nothing.liquids.empty()) << name;
    }
    EXPECT_EQ(parts_of("func_ladder").ladders.size(), 1);
}

TEST(MapEntities, APushHasTheGamesRoundingErrors) {
    const Vec3 unaimed = push_velocity("");
    EXPECT_EQ(unaimed.x, 100);
    EXPECT_NEAR(unaimed.y, 1.748e-5, 1e-8);
    const Vec3 up = push_velocity(key("angle", "-1.5") + key("speed", "1"));
    EXPECT_NEAR(up.x, -4.371e-8, 1e-11);
    EXPECT_EQ(up.z, 1);
    EXPECT_EQ(push_velocity(key("angle", "-90")).z, -100);
    EXPECT_EQ(push_velocity(key("angles", "0 -1 0") + key("speed", "300")), (Vec3{0, 0, 300}));
    EXPECT_EQ(push_velocity(key("angles", "0 -2 0")), (Vec3{0, 0, -100}));
}

TEST(MapEntities, TheLaterOfAngleAndAnglesWins) {
    EXPECT_EQ(push_velocity(key("angle", "90") + key("angles", "0 180 0")).x, -100);
    EXPECT_EQ(push_velocity(key("angle", "-1") + key("angles", "0 180 0")).x, -100);
    EXPECT_EQ(push_velocity(key("angles", "0 180 0") + key("angle", "90")).y, 100);
    const Vec3 pitched = push_velocity(key("angles", "-30 180 0") + key("angle", "90"));
    EXPECT_NEAR(pitched.y, 86.6, 0.01);
    EXPECT_NEAR(pitched.z, 50, 0.01);
}

TEST(MapEntities, AStartHasItsEntitysYaw) {
    const auto yaw = [](const std::string& keys) { return map_from(entity("info_player_start", keys)).starts[0].yaw; };
    EXPECT_EQ(yaw(""), 0);
    EXPECT_EQ(yaw(key("angles", "10 90 0")), 90);
    EXPECT_EQ(yaw(key("angle", "270")), 270);
    EXPECT_EQ(yaw(key("angles", "0 90 0") + key("angle", "-1")), 0);
}

TEST(MapEntities, FlagsSwitchPushesAndBelts) {
    EXPECT_TRUE(parts_of("trigger_push", key("spawnflags", "1")).triggers.at(0).once);
    EXPECT_THAT(parts_of("trigger_push", key("spawnflags", "2")).triggers, IsEmpty());
    EXPECT_EQ(parts_of("func_conveyor").solids.at(0).conveyor, (Vec3{100, 0, 0}));
    EXPECT_FALSE(parts_of("func_conveyor", key("spawnflags", "1")).solids.at(0).conveyor);
}

TEST(MapEntities, NumbersAreReadAsCReadsThemAndTheLastKeyCounts) {
    const auto gravity = [](const std::string& keys) { return parts_of("trigger_gravity", keys).triggers.at(0).scale; };
    EXPECT_EQ(gravity(key("gravity", ".5")), 0.5F);
    EXPECT_EQ(gravity(key("gravity", " +2.5e-1 g")), 0.25F);
    EXPECT_EQ(gravity(key("gravity", "1,5")), 1);
    EXPECT_EQ(gravity(key("gravity", "low")), 0);
    EXPECT_EQ(gravity(""), 0);
    EXPECT_EQ(gravity(key("gravity", "2") + key("gravity", "3")), 3);
    EXPECT_EQ(parts_of("func_friction", key("modifier", "15")).triggers.at(0).scale, 0.15F);
    for (const char* value : {"1e30", "1e999", "nan"}) {
        EXPECT_THAT(error_from([&] { gravity(key("gravity", value)); }),
                    AllOf(HasSubstr("'trigger_gravity' at line 1"), HasSubstr("finite")));
    }
}

TEST(MapEntities, ATeleportGoesToTheFirstEntityOfThatVeryName) {
    const std::string places = entity("info_target", key("targetname", "End") + key("origin", "9 9 9")) +
                               entity("light", key("targetname", "end") + key("origin", "1 2 3")) +
                               entity("info_teleport_destination", key("targetname", "end"));
    const Trigger teleport = parts_of("trigger_teleport", key("target", "end"), places).triggers.at(0);
    EXPECT_EQ(teleport.destination, (Vec3{1, 2, 3}));
    EXPECT_EQ(teleport.angles, View{});
    for (const std::string& keys : {key("target", "END"), key("target", "end") + key("spawnflags", "2"), key("a", "")})
        EXPECT_THAT(parts_of("trigger_teleport", keys, places).triggers, IsEmpty()) << keys;
}

TEST(MapEntities, ASinglePlayerStartComesBeforeADeathmatchOne) {
    const Map map = map_from(entity("info_player_deathmatch", key("origin", "1 1 1")) +
                             entity("info_player_start", key("origin", "2 2.5 2")) + entity("info_player_start"));
    ASSERT_EQ(map.starts.size(), 3);
    EXPECT_EQ(map.starts[0].origin, (Vec3{2, 2.5, 2}));
}

TEST(MapEntities, WhatIsNotSimulatedIsCounted) {
    const std::string brush = box_brush(cube);
    const Map map = map_from(entity("worldspawn", box_brush(cube, "!lava")) + entity("trigger_hurt", brush) +
                             entity("trigger_hurt", brush) + entity("func_door", key("spawnflags", "1") + brush) +
                             entity("func_rotating", key("angle", "45") + brush) + entity("monster_zombie") +
                             entity("trigger_teleport", key("master", "gate") + brush) + entity("func_button", brush));
    const auto lines_of = [](const std::vector<MapTally>& tallies) {
        std::vector<std::string> lines;
        lines.reserve(tallies.size());
        for (const MapTally& tally : tallies)
            lines.push_back(std::to_string(tally.count).append(" ").append(tally.what));
        return lines;
    };
    EXPECT_THAT(lines_of(map.unsimulated), ElementsAre("1 monsters in the way"));
    EXPECT_THAT(
        lines_of(map.stilled),
        ElementsAre("1 doors or water that start open", "1 models turned by their angles", "2 damage from trigger_hurt",
                    "1 teleports that wait for a master", "1 doors that open", "1 trains, lifts and rotors that move",
                    "1 buttons that switch things", "1 slime or lava that burns"));
}

}  // namespace
}  // namespace pmsim::test
