#include "engines/goldsrc/entities/fixtures.hpp"

namespace pmsim::test::live {
namespace {

/// Of several that the player is in, the last that is touched decides.
std::string gravity_zone(const std::string& gravity, const Box& box) {
    return thing("trigger_gravity", "gravity=" + gravity, box);
}

float gravity_among(const std::string& zones) {
    const Game game(zones, idle(2), R"("player": {"feet": [0, 0, 20]})");
    return (game[1].velocity.z - game[2].velocity.z) / 8;
}

TEST(LiveOrder, ACellComesBeforeItsUpperHalfAndThatBeforeItsLower) {
    const std::string lower = gravity_zone("0.25", {{-32, -32, 0}, {32, -8, 72}});
    const std::string upper = gravity_zone("0.5", {{-32, 8, 0}, {32, 32, 72}});
    const std::string across = gravity_zone("2", around_player);
    EXPECT_EQ(gravity_among(lower + upper + across), 0.25);
    EXPECT_EQ(gravity_among(upper + across), 0.5);
    EXPECT_EQ(gravity_among(gravity_zone("0.5", around_player) + across), 2);
}

/// A solid that is switched off and on again is filed, and so goes to the end of its list.
std::string twin_floors() {
    return thing("func_wall_toggle", "targetname=first", platform) + thing("func_wall", "targetname=second", platform) +
           in_frame(2, "target=first") + in_frame(2, "target=first");
}

TEST(LiveOrder, OneThatIsFiledAgainLosesItsTies) {
    const Game game(twin_floors(), idle(3), on_platform);
    EXPECT_EQ(game[2].ground, "first");
    EXPECT_EQ(game[3].ground, "second");
}

TEST(LiveOrder, ARetouchBringsBackTheOrderOfTheSlots) {
    const Game game(twin_floors() + thing("trigger_push", "targetname=fan spawnflags=2", far_away) +
                        thing("trigger_once", "target=fan", {{-32, 100, 0}, {32, 200, 72}}),
                    in_turn({idle(3), hold(1, R"("origin": [0, 150, 40])"), hold(1, R"("origin": [0, 0, 52.03125])")}),
                    on_platform);
    EXPECT_EQ(game[3].ground, "second");
    EXPECT_EQ(game[5].ground, "first");
}

/// It takes a point at each walk of frame 1 that reaches it.
std::string counting_hurt(const std::string& keys) { return thing("trigger_hurt", "dmg=2 " + keys, around_player); }

std::string switch_trigger(const std::string& target) {
    return thing("trigger_once", "target=" + target, around_player);
}

/// In the same list as the others, but out of the player's way.
std::string bystander() { return thing("trigger_gravity", "", {{500, -32, 0}, {532, 32, 72}}); }

float health_after_walk(const std::string& triggers) { return Game(triggers, idle(1)).last().health; }

TEST(LiveOrder, TheWalkReachesATriggerThatATouchSwitchesOnUnlessThatTouchWasTheLast) {
    // Either way the retouch adds a walk.
    const std::string switched_on = counting_hurt("targetname=fire spawnflags=2") + switch_trigger("fire");
    EXPECT_EQ(health_after_walk(switched_on + bystander()), 98);
    EXPECT_EQ(health_after_walk(switched_on), 99);
}

TEST(LiveOrder, TheWalkGoesOnPastANotedEntryThatIsSwitchedOff) {
    EXPECT_EQ(health_after_walk(switch_trigger("fire") + counting_hurt("targetname=fire dmg=20") + counting_hurt("")),
              99);
}

TEST(LiveOrder, TheWalkFollowsANotedEntryToTheEndOfTheList) {
    // It misses the hurt that lay between, which then acts only in the retouch.
    const std::string twice = thing("trigger_relay", "targetname=twice target=noted");
    const std::string noted = thing("trigger_push", "targetname=noted", {{500, -32, 0}, {532, 32, 72}});
    EXPECT_EQ(health_after_walk(switch_trigger("twice") + noted + counting_hurt("") + twice + twice), 99);
    EXPECT_EQ(health_after_walk(switch_trigger("twice") + bystander() + noted + counting_hurt("") + twice + twice), 98);
}

TEST(LiveOrder, AStuckPlayerStandsOnWhateverHasTheGroundsPlaceInTheList) {
    // The cage closes on the player in frame 3, and then the floor is filed behind the door.
    const Game game(thing("func_wall_toggle", "targetname=floor", platform) +
                        thing("func_door", "targetname=door angles=0,90,0", {{100, -32, 0}, {132, 32, 16}}) +
                        thing("func_wall_toggle", "targetname=cage spawnflags=1", around_player) +
                        in_frame(3, "target=cage") + in_frame(5, "target=floor") + in_frame(5, "target=floor"),
                    idle(6), on_platform);
    EXPECT_EQ(game.frames(Event::stuck), each_frame(4, 6));
    EXPECT_EQ(game[5].ground, "floor");
    EXPECT_EQ(game[6].ground, "door");
}

TEST(LiveOrder, OnlySolidsWithin256UnitsTakePartInAMove) {
    const auto end_of_dash = [](float wall) {
        return Game(thing("func_wall", "", {{wall, -32, 0}, {wall + 16, 32, 400}}), hold(1, R"("msec": 50)"),
                    R"("cvars": {"sv_maxvelocity": 9000}, "player": {"feet": [0, 0, 100], "velocity": [8000, 0, 0]})")
            .last()
            .origin.x;
    };
    EXPECT_NEAR(end_of_dash(258), 258 - 16 - 1.0 / 32, 1e-3);
    EXPECT_EQ(end_of_dash(259), 400);
}

TEST(LiveOrder, AStuckPlayerKeepsAGroundWhosePlaceIsPastTheEndOfTheList) {
    // The floor is third, until the two before it are freed in frame 5.
    const std::string spare = thing("func_wall", "targetname=spare", {{100, -32, 0}, {132, 32, 16}});
    const Game game(spare + spare + thing("func_wall", "targetname=floor", platform) +
                        thing("func_wall_toggle", "targetname=cage spawnflags=1", around_player) +
                        in_frame(3, "target=cage") + in_frame(4, "killtarget=spare"),
                    idle(7), on_platform);
    EXPECT_EQ(game.frames(Event::stuck), each_frame(4, 7));
    EXPECT_EQ(game[7].ground, "floor");
}

}  // namespace
}  // namespace pmsim::test::live
