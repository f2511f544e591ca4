#include "engines/goldsrc/entities/fixtures.hpp"

namespace pmsim::test::live {
namespace {

Game run_into_glass(const std::string& keys) {
    return {thing("func_breakable", keys, {{18, -32, 0}, {20, 32, 96}}), idle(1),
            R"("cvars": {"sv_friction": 0}, "player": {"velocity": [800, 0, 0]})"};
}

TEST(LiveBreakables, OneWithFlag2BreaksAtAHundredTimesItsHealthAndCuts) {
    const Game game = run_into_glass("spawnflags=2 health=8");
    EXPECT_EQ(game.frames(Event::breakage), Frames{1});
    EXPECT_EQ(game.last().health, 98);
    // The knock-back is undone with the rest of the touch.
    EXPECT_EQ(game.last().velocity, Vec3{});
    EXPECT_EQ(run_into_glass("spawnflags=2 health=8.1").frames(Event::breakage), never);
    EXPECT_EQ(run_into_glass("spawnflags=3 health=8").frames(Event::breakage), never);
    EXPECT_EQ(run_into_glass("spawnflags=2 material=7").frames(Event::breakage), never);
}

TEST(LiveBreakables, OneWithFlag4ForgetsItsOrigin) {
    // About a hinge far below, its top seems to be far above the player's feet.
    const auto stand_on = [](const std::string& brushes) {
        return Game(thing("func_breakable", "spawnflags=4 delay=0.025", brushes), idle(5), on_platform);
    };
    EXPECT_EQ(stand_on(box_brush(platform)).frames(Event::breakage), Frames{3});
    EXPECT_EQ(stand_on(box_brush(platform) + hinge_at({0, 0, -32})).frames(Event::breakage), never);
}

TEST(LiveBreakables, OneThatTheTriggerWalkBreaksIsNotTouchedAfterwards) {
    const Game game(thing("func_breakable", "targetname=floor spawnflags=2 target=lamp", platform) +
                        thing("trigger_once", "target=floor", around_player) + lamp(),
                    idle(2), on_platform);
    EXPECT_EQ(game.changes(), Frames{1});
    EXPECT_EQ(game[1].punch.x, 0);
    EXPECT_FALSE(game[1].on_ground);
}

/// The hurt is switched on before the first pass, which is therefore a retouch.
Game burn_glass(const std::string& glass, const std::string& fire) {
    return {thing("func_breakable", glass, far_away) +
                thing("trigger_hurt", "targetname=game_playerspawn target=lamp " + fire, far_away) + lamp(),
            idle(3)};
}

bool burns_down(const std::string& glass, const std::string& fire) {
    return burn_glass(glass, "spawnflags=2 " + fire).frames(Event::breakage) == Frames{1};
}

TEST(LiveBreakables, AHurtWearsOneDownByItsKind) {
    EXPECT_TRUE(burns_down("health=10.5", "dmg=21"));
    EXPECT_FALSE(burns_down("health=11", "dmg=21"));
    EXPECT_TRUE(burns_down("health=21", "dmg=21 damagetype=128"));
    EXPECT_TRUE(burns_down("health=1", "dmg=21 damagetype=131072"));
    EXPECT_FALSE(burns_down("health=2", "dmg=21 damagetype=131072"));
    EXPECT_FALSE(burns_down("health=0", "dmg=-21"));
    EXPECT_FALSE(burns_down("health=1 material=7", "dmg=21"));
    EXPECT_FALSE(burns_down("health=1 spawnflags=1", "dmg=21"));
}

TEST(LiveBreakables, AHurtsFlagsSayWhetherOneFeelsItAndFiresIt) {
    EXPECT_EQ(burn_glass("health=50", "dmg=2 spawnflags=10").changes(), Frames{1});
    const Game silent = burn_glass("health=1", "dmg=2 spawnflags=18");
    EXPECT_EQ(silent.frames(Event::breakage), Frames{1});
    EXPECT_EQ(silent.changes(), never);
    EXPECT_EQ(burn_glass("health=1", "dmg=2 spawnflags=34").frames(Event::breakage), never);
}

TEST(LiveBreakables, OneFeelsNoHurtWithoutARetouch) {
    const Game game(thing("func_breakable", "health=1", far_away) + thing("trigger_hurt", "dmg=100", far_away),
                    idle(3));
    EXPECT_EQ(game.frames(Event::breakage), never);
}

}  // namespace
}  // namespace pmsim::test::live
