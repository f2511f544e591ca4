#include "scenario/map/fixtures.hpp"
#include "support/source_map_builder.hpp"

namespace pmsim::test {
namespace {

/// A cube of that class on a floor, and any `others`.
Map with_entity(const std::string& classname, const std::string& keys = "", const std::string& others = "",
                std::uint32_t contents = 1) {
    SourceMapBuilder map = source_floor();
    map.add_entity(classname, {cube, contents}, keys);
    map.lumps[SourceMapBuilder::entities] += others;
    return parse_source_bsp(map.bytes(), "test.bsp");
}

bool is_solid_in_source(const std::string& classname, const std::string& keys = "") {
    return with_entity(classname, keys).parts.solids.size() == 2;
}

std::string spawn_flags(int flags) { return key("spawnflags", std::to_string(flags)); }

TEST(SourceEntities, EachSolidClassHasItsOwnFlagsForPassing) {
    for (const auto& [name, passable] : std::vector<std::pair<std::string, int>>{{"func_wall", 0},
                                                                                 {"func_breakable", 0},
                                                                                 {"func_breakable_surf", 0},
                                                                                 {"func_button", 0},
                                                                                 {"func_physbox", 0},
                                                                                 {"func_physbox_multiplayer", 0},
                                                                                 {"func_wall_toggle", 1},
                                                                                 {"func_rot_button", 1},
                                                                                 {"func_door", 12},
                                                                                 {"func_door_rotating", 12},
                                                                                 {"func_movelinear", 8},
                                                                                 {"func_tracktrain", 8},
                                                                                 {"func_train", 8},
                                                                                 {"func_rotating", 64},
                                                                                 {"func_conveyor", 2},
                                                                                 {"func_water", 0},
                                                                                 {"func_illusionary", 255}}) {
        for (int flag = 1; flag <= 128; flag *= 2)
            EXPECT_EQ(is_solid_in_source(name, spawn_flags(flag)), (passable & flag) == 0) << name << " " << flag;
    }
}

TEST(SourceEntities, KeysAndClassesCountInAnyCaseAndAWordIsZero) {
    EXPECT_TRUE(is_solid_in_source("Func_Brush"));
    EXPECT_FALSE(is_solid_in_source("func_brush", key("SOLIDITY", "1")));
    EXPECT_FALSE(is_solid_in_source("func_brush", key("startdisabled", "1")));
    EXPECT_TRUE(is_solid_in_source("func_brush", key("StartDisabled", "infinitely no")));
    EXPECT_TRUE(is_solid_in_source("func_brush", key("StartDisabled", "1") + key("Solidity", "2")));
    EXPECT_EQ(with_entity("trigger_push", spawn_flags(1) + key("speed", "infinite")).parts.triggers.at(0).velocity.x,
              100);
    const Solid moved =
        with_entity("func_wall", key("TargetName", "Ledge") + key("Origin", "1 2 3")).parts.solids.at(1);
    EXPECT_EQ(moved.name, "Ledge");
    EXPECT_EQ(moved.shape.bounds.mins, (Vec3d{1, 2, 3}));
}

TEST(SourceEntities, ContentsSayWhatABrushIs) {
    const auto parts_for = [](std::uint32_t contents) { return with_entity("func_water", "", "", contents).parts; };
    for (const std::uint32_t solid : {1, 2, 8, 0x4000, 0x10000, 0x2000000}) {
        EXPECT_EQ(parts_for(solid | 0x20).solids.size(), 2U) << solid;
        EXPECT_EQ(parts_for(solid | 0x20000000).ladders.size(), 1U) << solid;
    }
    EXPECT_EQ(parts_for(0x30).liquids.at(0).contents, Contents::water);
    EXPECT_EQ(parts_for(0x10).liquids.at(0).contents, Contents::slime);
    for (const std::uint32_t nothing : {0x20000, 0x20000000}) {
        const WorldParts parts = parts_for(nothing);
        EXPECT_EQ(parts.solids.size() + parts.ladders.size() + parts.liquids.size(), 1U) << nothing;
    }
    EXPECT_THAT(with_entity("func_wall", "", "", 0x20).parts.liquids, IsEmpty());
}

TEST(SourceEntities, ATriggersFlagsSayWhetherThePlayerPasses) {
    const auto acts = [](const std::string& name, int flags) {
        const std::string target = entity("info_target", key("targetname", "there"));
        return !with_entity(name, spawn_flags(flags) + key("target", "there"), target).parts.triggers.empty();
    };
    for (const int flags : {1, 64, 512}) EXPECT_TRUE(acts("trigger_push", flags)) << flags;
    for (const int flags : {0, 2, 8, 33}) EXPECT_FALSE(acts("trigger_push", flags)) << flags;
    EXPECT_TRUE(acts("trigger_teleport", 64));
    EXPECT_FALSE(acts("trigger_teleport", 512));
    EXPECT_TRUE(acts("trigger_gravity", 32));
}

TEST(SourceEntities, APatternFindsTheFirstEntityThatItMatches) {
    const auto named = [](const std::string& name, const std::string& x) {
        return entity("light", key("targetname", name) + key("origin", x + " 0 0"));
    };
    const std::string places =
        named("stage_b", "1") + named("Stage_A", "2") + named("stage_a", "3") + named("stage", "4");
    const auto found_by = [&](const std::string& pattern) {
        const WorldParts parts = with_entity("trigger_teleport", spawn_flags(1) + key("target", pattern), places).parts;
        return parts.triggers.empty() ? 0 : parts.triggers[0].destination.x;
    };
    EXPECT_EQ(found_by("STAGE_a"), 2);
    EXPECT_EQ(found_by("stage"), 4);
    EXPECT_EQ(found_by("stage*"), 1);
    EXPECT_EQ(found_by("stage_a*ignored"), 2);
    EXPECT_EQ(found_by("*"), 1);
    EXPECT_EQ(found_by("stag"), 0);
    EXPECT_EQ(found_by(""), 0);
}

TEST(SourceEntities, TheStartIsOfTheFirstClassThatTheMapHas) {
    SourceMapBuilder map = source_floor();
    std::string& text = map.lumps[SourceMapBuilder::entities] = entity("worldspawn");
    for (const std::string name : {"info_player_deathmatch", "info_player_teamspawn", "info_player_terrorist",
                                   "info_player_counterterrorist", "info_player_start"}) {
        text += entity(name, key("angle", "45"));
        const MapPlace start = parse_source_bsp(map.bytes(), "test.bsp").starts.front();
        EXPECT_EQ(start.name, name);
        EXPECT_EQ(start.yaw, 0);
    }
}

std::string multi_filter(int number, int part) {
    const std::string name = "f" + std::to_string(part);
    return entity("filter_multi",
                  key("targetname", "f" + std::to_string(number)) + key("Filter01", name) + key("Filter05", name));
}

TEST(SourceEntities, AFilterMayNotContainItselfOrNestWithoutEnd) {
    const auto error_with = [](const std::string& filters) {
        return error_from([&] { with_entity("func_wall", "", filters); });
    };
    EXPECT_EQ(error_with(multi_filter(1, 2) + multi_filter(2, 1)),
              "test.bsp: the filter 'f1' at line 4 contains itself");
    for (const int step : {1, -1}) {
        std::string chain;
        for (int i = 0; i < 1000; ++i) chain += multi_filter(i, i + step);
        EXPECT_EQ(error_with(chain), "no error");
        EXPECT_THAT(error_with(chain + multi_filter(1000, 1000 + step)), HasSubstr("nested past the limit of 1000"));
    }
}

TEST(SourceEntities, WhatIsLeftOutIsCounted) {
    const std::string others = entity("prop_physics") + entity("prop_dynamic") +
                               entity("func_door", key("angles", "0 90 0")) + entity("func_useableladder") +
                               entity("trigger_hurt") + entity("trigger_catapult", key("OnCatapulted", "a,b,,0,-1")) +
                               entity("trigger_push", key("StartDisabled", "1")) + entity("filter_activator_team");
    const std::string outputs = key("OnStartTouch", "!activator,AddOutput,gravity 2,0,-1") +
                                key("OnStartTouch", "!activator,AddOutput,health 2,0,-1") +
                                key("OnStartTouch", "!activator,SetHealth,gravity 2,0,-1") +
                                key("OnStartTouch", "door,AddOutput,gravity 2,0,-1") +
                                key("OnEndTouchAll", "!activator,AddOutput,gravity 2,0,-1");
    EXPECT_THAT(describe_map(with_entity("trigger_multiple", spawn_flags(1) + outputs, others)), HasSubstr(R"(
    outputs: 1
    displacements: 0
  not simulated:
    prop entities: 2
    solids and triggers turned by their angles: 1
    things that move or break: 1
    ladders that are taken with the use key: 1
    damage from trigger_hurt: 1
    other classes of trigger: 1
    triggers that start disabled: 1
    other filters, which let everyone pass: 1
    other outputs of triggers: 5
)"));
}

TEST(SourceEntities, AnOutputsNumbersAreHeldToTheLimit) {
    const std::string output = key("OnTrigger", "!player,AddOutput,basevelocity 0 0 1e30");
    EXPECT_THAT(error_from([&] { with_entity("trigger_once", spawn_flags(1) + output); }),
                AllOf(HasSubstr("'trigger_once' at line 3"), HasSubstr("limit of 10000000")));
    EXPECT_THAT(with_entity("trigger_once", spawn_flags(1) + key("StartDisabled", "1") + output).parts.triggers,
                IsEmpty());
}

}  // namespace
}  // namespace pmsim::test
