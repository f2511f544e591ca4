#include "sim/troop.hpp"

#include <gtest/gtest.h>

#include "input/playing.hpp"
#include "support/row_bits.hpp"

namespace pmsim::test {
namespace {

TEST(Troop, PlaysPlainFramesInItsLanesAndHandsBackARunThatIsUpToDate) {
    pmsim::Run alone(on_floor("[]", {{"fps_max", "72"}}));
    alone.play(Segment{.frames = 5, .forwardmove = 50});
    pmsim::Run member = alone;
    Troop troop = Troop::for_runs_like(member).value();
    constexpr std::size_t lane = 9;
    troop.take_in(lane, member);
    ASSERT_EQ(troop.members(), lane_set_of(lane));

    TroopOrders orders;
    orders.command.forwardmove[lane] = 50;
    orders.yaw_step[lane] = 1.5F;
    orders.frames[lane] = 40;
    troop.play(orders);
    EXPECT_EQ(orders.frames[lane], 0);
    EXPECT_EQ(member.frame().number, 5);

    troop.hand_back(lane, member);
    alone.play(Segment{.frames = 40, .forwardmove = 50, .yaw_step = 1.5F});
    for (pmsim::Run* run : {&alone, &member}) run->play(Segment{.sidemove = 400});
    EXPECT_EQ(row_bits(member.frame()), row_bits(alone.frame()));
    EXPECT_EQ(member.frame().number, 46);
    EXPECT_EQ(member.frame().time, alone.frame().time);
}

TEST(Troop, IsNotForRunsWhoseEveryRowMustBeSeen) {
    EXPECT_FALSE(Troop::for_runs_like(pmsim::Run(on_floor("[]", {{"stop", "x > 9"}}))));
}

}  // namespace
}  // namespace pmsim::test
