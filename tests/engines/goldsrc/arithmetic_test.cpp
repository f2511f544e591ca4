#include <gtest/gtest.h>

#include "engines/goldsrc/move/step.hpp"

namespace pmsim::test {
namespace {

/// One millisecond of a player who stands on a floor at -240, with two keys held.
template <class A>
goldsrc::Player after_a_step() {
    const auto world =
        std::make_shared<World>(WorldParts{.solids = {{{"", make_box({{-4096, -4096, -256}, {4096, 4096, -240}})}}}});
    goldsrc::Context<A> context{goldsrc::half_life_rules, read_members(goldsrc::half_life_tables().cvars, {}), world};
    goldsrc::Player player{.origin = {629.93024F, 244.48909F, -203.96875F}, .velocity = {360.49414F, -92.05423F, 0}};
    SpentTriggers spent(*world);
    Frame frame;
    const Command command{.forwardmove = 320, .sidemove = -320, .view = {19.995117F, 270}, .msec = 1};
    goldsrc::run_command(player, context, spent, nullptr, command, frame, nullptr);
    return player;
}

/// The figures are from a recording of the game on Linux, which keeps each formula's steps in wide registers.
TEST(GoldSrcArithmetic, TheStagesRoundAsTheirParameterSays) {
    constexpr Vec3 recorded{359.95724F, -92.59111F, 0};
    EXPECT_EQ(after_a_step<goldsrc::Arithmetic<double>>().velocity, recorded);
    EXPECT_NE(after_a_step<goldsrc::Sse>().velocity, recorded);
}

}  // namespace

}  // namespace pmsim::test
