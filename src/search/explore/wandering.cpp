#include "search/explore/wandering.hpp"

#include "math/arithmetic.hpp"
#include "search/explore/repertoire.hpp"

namespace pmsim::search {
namespace {

Heading random_heading(Scout& scout, const std::optional<Heading>& last, Dice& dice) {
    const Vec3d velocity = level(scout.velocity());
    const bool is_moving = dot(velocity, velocity) > 50 * 50;
    Heading heading = Heading::any(dice);
    // At speed, and above all in the air, most of what can be reached lies ahead.
    const std::uint64_t roll = dice.below(scout.support() == Support::ground ? 6 : 4);
    if (roll == 0 && last) heading = {last->yaw + dice.nudge(90), last->pitch};
    if ((roll == 1 || roll == 2) && is_moving) heading.yaw = Heading::of(velocity).yaw + dice.nudge(180);
    return heading;
}

}  // namespace

void wander(const Course& course, Outing& outing, Dice& dice) {
    Scout& scout = outing.scout();
    // Some outings are long and steady, which is what gets a slow player anywhere.
    const bool is_slow = scout.support() == Support::water || scout.row().duck_state == DuckState::ducked;
    const double patience = dice.one_in(is_slow ? 2 : 8) ? 3 : 1;
    const std::uint32_t least_frames = course.frames_in(0.8 * patience);
    const std::uint32_t shortest = course.frames_in(course.is_human ? Hands::least_hold_seconds : 0.02);
    const auto some_frames = [&] {
        const double longest = course.is_human && !dice.one_in(4) ? 0.15 : 0.6 * patience;
        return shortest + static_cast<std::uint32_t>(dice.below(course.frames_in(longest)));
    };
    outing.carry_on(dice.one_in(8) ? some_frames() : 0);
    std::optional<Heading> heading;
    // A flight is followed to its end, which is where the news is.
    while (outing.goes_on() && (outing.frames() < least_frames || scout.support() == Support::none)) {
        heading = random_heading(scout, heading, dice);
        const std::uint32_t frames = some_frames();
        outing.play(draw_move(course, scout, *heading, frames, dice), frames);
    }
}

}  // namespace pmsim::search
