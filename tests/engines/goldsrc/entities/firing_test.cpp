#include "engines/goldsrc/entities/fixtures.hpp"

namespace pmsim::test::live {
namespace {

std::string relay(const std::string& keys) { return thing("trigger_relay", "triggerstate=2 " + keys); }

TEST(LiveFiring, LetterCaseCountsAndAnEmptyNameIsAName) {
    EXPECT_EQ(Game(in_frame(1, "target=LAMP") + lamp(), idle(1)).changes(), never);
    EXPECT_EQ(Game(lamp("") + in_frame(1, "target="), idle(1)).changes("#2"), Frames{1});
    EXPECT_EQ(Game(thing("func_door", "targetname=", platform), idle(2), on_platform).changes("#2"), never);
}

TEST(LiveFiring, ADelayKeepsTheType) {
    // A relay without a `triggerstate` sends off.
    const std::string switch_off = thing("trigger_relay", "targetname=game_playerspawn target=lamp delay=0.015");
    EXPECT_EQ(Game(switch_off + in_frame(5, "target=lamp triggerstate=0") + in_frame(7, "target=lamp triggerstate=1") +
                       in_frame(9, "target=lamp triggerstate=1") + lamp(),
                   idle(10))
                  .changes(),
              (Frames{3, 7}));
}

TEST(LiveFiring, KillsComeBeforeUses) {
    const Game game(relay("targetname=victim target=lamp") + in_frame(1, "killtarget=victim target=victim") + lamp(),
                    idle(1));
    EXPECT_EQ(game.state("victim", 1), "gone");
    EXPECT_EQ(game.changes(), never);
}

TEST(LiveFiring, OneThatKillsItselfOrItsCallerStillFires) {
    const Game game(thing("trigger_multiple", "targetname=caller target=callee wait=0.01", around_player) +
                        relay("targetname=callee killtarget=caller target=last") +
                        relay("targetname=last killtarget=last target=lamp") + lamp(),
                    idle(5));
    EXPECT_EQ(game.changes(), Frames{1});
    EXPECT_EQ(game.state("caller", 1), "gone");
    EXPECT_EQ(game.state("last", 1), "gone");
}

TEST(LiveFiring, AMarkedSolidStaysUntilItsNextTurn) {
    const Game game(thing("func_wall", "targetname=floor", platform) + in_frame(2, "killtarget=floor"), idle(4),
                    on_platform);
    EXPECT_TRUE(game[3].on_ground);
    EXPECT_FALSE(game[4].on_ground);
}

/// A wall before the door in the file is freed when the clock is 2.28, and a delay that will use the door is made at
/// 1.04 + `seconds`. The door moves in the frame of its use only if the delay has taken the wall's slot.
bool delay_takes_freed_slot(const std::string& seconds) {
    const Game game(thing("func_wall", "targetname=spare", far_away) + thing("func_door", "targetname=door", far_away) +
                        thing("multi_manager", "targetname=game_playerspawn axe=1.22 bell=" + seconds) +
                        relay("targetname=axe killtarget=spare") + relay("targetname=bell target=door delay=0.08"),
                    hold(52, R"("msec": 40)"));
    const std::uint64_t used = game.changes("door").at(0);
    return game.pose("door", used).origin.x != 0;
}

TEST(LiveFiring, AFreedSlotRestsForHalfASecond) {
    EXPECT_FALSE(delay_takes_freed_slot("1.66"));
    EXPECT_TRUE(delay_takes_freed_slot("1.82"));
}

TEST(LiveFiring, ASlotThatIsFreedInTheFirstSecondNeedsNoRest) {
    const std::string rest = thing("func_door", "targetname=door", far_away) + in_frame(3, "target=bell") +
                             relay("targetname=bell target=door delay=0.02");
    const std::string spare = thing("func_wall", "targetname=spare", far_away);
    EXPECT_EQ(Game(spare + rest, idle(5)).pose("door").origin.x, 0);
    EXPECT_EQ(Game(spare + rest + in_frame(1, "killtarget=spare"), idle(5)).pose("door").origin.x, 1);
}

TEST(LiveFiring, ACounterFiresOnlyOnReachingZero) {
    const auto count_to = [](const std::string& keys) {
        return Game(thing("trigger_counter", "targetname=counter target=lamp " + keys) + lock_and_key() + lamp() +
                        in_frame(2, "target=counter") + in_frame(3, "target=counter") + in_frame(12, "target=key") +
                        in_frame(13, "target=counter"),
                    idle(14))
            .changes();
    };
    EXPECT_EQ(count_to(""), Frames{3});
    EXPECT_EQ(count_to("count=3 master=lock"), Frames{13});
    EXPECT_EQ(count_to("count=2 master=lock"), never);
    EXPECT_EQ(count_to("count=-1"), never);
}

TEST(LiveFiring, AMasterThatIsNoMultisourceLocksNothing) {
    EXPECT_EQ(Game(thing("trigger_once", "master=missing", around_player), idle(1)).frames(Event::trigger), Frames{1});
    EXPECT_EQ(Game(thing("trigger_once", "master=lock", around_player) + lamp("lock") + lock_and_key(), idle(1))
                  .frames(Event::trigger),
              Frames{1});
}

TEST(LiveFiring, ATriggerAutoFiresAfterTheSettlingUnlessItWaitsForAGlobalState) {
    const std::string frames = hold(4, R"("msec": 40)");
    EXPECT_EQ(Game(thing("trigger_auto", "target=lamp") + lamp(), frames).changes(), Frames{3});
    EXPECT_EQ(Game(thing("trigger_auto", "target=lamp globalstate=power") + lamp(), frames).changes(), never);
}

TEST(LiveManagers, OnlyTheFirst16KeysThatAreNotEveryEntitysCount) {
    std::string keys = "targetname=game_playerspawn wait=0 Speed=0 ";
    for (int i = 0; i < 15; ++i) keys += "other#" + std::to_string(i) + "=0 ";
    const Game game(
        thing("multi_manager", keys + "lamp#2=0 late=0") + lamp() + lamp("late") + lamp("wait") + lamp("Speed"),
        hold(2, R"("msec": 40)"));
    EXPECT_EQ(game.changes().size(), 1U);
    for (const char* name : {"late", "wait", "Speed"}) EXPECT_EQ(game.changes(name), never) << name;
}

TEST(LiveManagers, OneThatFiresItselfIsStillBusy) {
    const Game game(thing("multi_manager", "targetname=loop lamp=0 loop=0.02") + in_frame(1, "target=loop") + lamp(),
                    idle(10));
    EXPECT_EQ(game.changes().size(), 1U);
    EXPECT_EQ(game.state("loop", 10), "off");
}

/// The inputs of "both" are the relay "one" and then the manager "two", although the manager is first in the file.
Game with_two_inputs(const std::string& uses) {
    return {thing("multi_manager", "targetname=two both=0") + relay("targetname=one target=both") +
                thing("multisource", "targetname=both target=lamp") +
                thing("func_door", "targetname=stranger netname=both lip=32 spawnflags=33", far_away) + lamp() + uses,
            idle(20)};
}

TEST(LiveMasters, OneIsOnWhileAllItsInputsAreSet) {
    const Game game =
        with_two_inputs(in_frame(12, "target=one") + in_frame(14, "target=two") + in_frame(18, "target=one"));
    EXPECT_EQ(game.changes("both"), (Frames{15, 18}));
    EXPECT_EQ(game.changes(), Frames{15});
}

TEST(LiveMasters, ACallerThatIsNoInputFlipsTheLast) {
    EXPECT_EQ(with_two_inputs(in_frame(12, "target=one") + in_frame(14, "target=stranger")).changes("both"),
              Frames{14});
    EXPECT_EQ(with_two_inputs(in_frame(12, "target=two") + in_frame(14, "target=stranger")).changes("both"), never);
}

TEST(LiveMasters, OneWithoutInputsIsOnOnceItHasLookedUnlessItWaitsForAGlobalState) {
    const std::string frames = hold(4, R"("msec": 40)");
    EXPECT_EQ(Game(thing("multisource", "targetname=lock"), frames).changes("lock"), Frames{3});
    EXPECT_EQ(Game(thing("multisource", "targetname=lock globalstate=power"), frames).changes("lock"), never);
}

TEST(LiveMasters, OneHasAtMost32Inputs) {
    std::string inputs;
    for (int i = 0; i < 32; ++i) inputs += relay("targetname=keys target=lock");
    EXPECT_EQ(Game(inputs + lock_and_key() + in_frame(12, "target=keys"), idle(12)).changes("lock"), Frames{12});
}

}  // namespace
}  // namespace pmsim::test::live
