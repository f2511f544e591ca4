#include "search/route/runner.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <oneapi/tbb/parallel_sort.h>

#include "math/arithmetic.hpp"

namespace pmsim::search {
namespace {

/// These return how many seconds of the way the runner puts behind it in a second.
double follow_atlas(const BeamOrders& orders, Scout& scout, const Runner& parent, Runner& runner) {
    const double step = orders.temper.step_seconds;
    const Atlas::Answer answer = orders.atlas->ask(scout, parent.seconds_left - step);
    runner.bearing = answer.bearing.value_or(parent.bearing);
    runner.doubt = answer.is_exact ? 0 : parent.doubt + step / 4;
    runner.seconds_left = runner.bearing.seconds_from(scout.position());
    const Vec3d way = widen(runner.bearing.waypoint) - scout.position();
    const Vec3d velocity = scout.support() < Support::water ? level(scout.velocity()) : scout.velocity();
    return dot(velocity, way) / std::max(length(way), Atlas::cell_size) / Atlas::cruising_speed;
}

double follow_gauge(const Course& course, const BeamOrders& orders, Scout& scout, const Runner& parent,
                    Runner& runner) {
    // The gauge is taken for a length. In other units it still points the right way.
    runner.seconds_left = scout.distance() * course.scenario.engine->units_per_length / Atlas::cruising_speed;
    return std::clamp((parent.seconds_left - runner.seconds_left) / orders.temper.step_seconds, -4.0, 4.0);
}

}  // namespace

Entrant appraise(const Course& course, const BeamOrders& orders, Scout& scout, const Runner& parent, Runner& runner) {
    constexpr double closing_worth = 0.12;
    constexpr double seconds_for_speed_to_pay = 1.5;
    const double closing = orders.atlas != nullptr ? follow_atlas(orders, scout, parent, runner)
                                                   : follow_gauge(course, orders, scout, parent, runner);
    const Frame& row = scout.row();
    const Vec3d position = scout.position();
    const Vec3d velocity = scout.velocity();
    // The speed of a jump or a fall is lost on landing.
    const double speed = length(scout.support() <= Support::ground ? level(velocity) : velocity);
    const double speed_worth =
        orders.temper.speed_worth * std::min(runner.seconds_left / seconds_for_speed_to_pay, 1.0);
    const double cost = row.time + runner.seconds_left + runner.doubt - closing_worth * closing -
                        speed_worth * speed / Atlas::cruising_speed;

    const Key phase = scout.phase().joined(scout.map().surroundings(row));
    const Key motion = GridCell::at({velocity.x, velocity.y, velocity.z / 2}, 40).key();
    const bool is_rested = scout.seconds_since_jump() > 1.3;
    const std::uint64_t stance = 2 * static_cast<std::uint64_t>(row.duck_state) + (is_rested ? 1 : 0);
    return {.cost = narrow(cost),
            .seconds_left = narrow(runner.seconds_left),
            .is_aloft = scout.support() == Support::none,
            .likeness = GridCell::at(position, 12).key().joined(motion).joined(phase).with(stance),
            .area = GridCell::at(position, 64)
                        .key()
                        .joined(phase)
                        .with(8 * flight_of(scout) + static_cast<std::uint64_t>(scout.support()))};
}

Heading likely_heading(const BeamOrders& orders, Scout& scout, const Runner& runner, Dice& dice) {
    const std::uint64_t roll = dice.below(8);
    const Vec3d velocity = scout.velocity();
    const bool makes_for_waypoint = orders.atlas != nullptr && roll > 3;
    if (roll == 0 || (!makes_for_waypoint && dot(velocity, velocity) < 50 * 50)) return Heading::any(dice);
    Heading heading = Heading::of(makes_for_waypoint ? widen(runner.bearing.waypoint) - scout.position() : velocity);
    heading.yaw += dice.nudge(makes_for_waypoint ? 90 : 180);
    heading.pitch += dice.nudge(90);
    return heading;
}

void Selector::choose(std::vector<Entrant>& entrants, std::size_t width) {
    constexpr std::size_t most_areas = 2'000'000;
    if (areas_.size() > most_areas) *this = Selector(temper_);
    ++step_;
    likenesses_.clear();
    tbb::parallel_sort(entrants);
    std::size_t kept = 0;
    for (Entrant entrant : entrants) {
        if (std::isinf(entrant.cost)) break;
        if (!likenesses_.add(entrant.likeness).second) continue;
        const auto [number, is_new] = area_numbers_.add(entrant.area);
        if (is_new) areas_.push_back({step_, step_});
        Area& area = areas_[number];
        if (std::exchange(area.last_step, step_) != step_) area.crowd = 0;
        entrant.cost += narrow(temper_.crowding * std::sqrt(area.crowd++) +
                               temper_.lateness * temper_.step_seconds * (step_ - area.first_step));
        entrants[kept++] = entrant;
    }
    entrants.resize(kept);
    // Runners in the air look good until they fall short, so some places are kept for those who have yet to jump.
    const auto footed =
        std::partition(entrants.begin(), entrants.end(), [](const Entrant& one) { return !one.is_aloft; });
    const auto safe =
        entrants.begin() + std::min(footed - entrants.begin(), static_cast<std::ptrdiff_t>(width * 2 / 5));
    const auto end = entrants.begin() + static_cast<std::ptrdiff_t>(std::min(width, kept));
    std::nth_element(entrants.begin(), safe, footed);
    std::nth_element(safe, end, entrants.end());
    entrants.erase(end, entrants.end());
    tbb::parallel_sort(entrants);
}

}  // namespace pmsim::search
