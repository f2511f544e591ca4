#include "pmsim/analysis/mishaps.hpp"

#include <algorithm>

#include "pmsim/sim/run.hpp"

namespace pmsim {
namespace {

bool is_rising(const Frame& row) { return !row.on_ground && row.velocity.z > 0; }

CapMet::Motion motion_in(const Frame& row, float start_height) {
    using enum CapMet::Motion;
    if (row.velocity == Vec3{}) return resting;
    if (row.on_ground) return moving;
    if (is_rising(row)) return rising;
    return row.origin.z < start_height ? fallen : falling;
}

}  // namespace

MishapWatch::MishapWatch(const Scenario& scenario)
    : start_height_(scenario.setup.player.origin.z), starts_alive_(scenario.setup.player.health > 0) {}

[[gnu::noinline]] void MishapWatch::note_cap(const Frame& row) {
    constexpr std::size_t most_segments = 16;
    seen_.timeouts = row.timeouts.count;
    const std::uint32_t entry = row.timeouts.last_entry;
    if (seen_.caps.size() < most_segments && std::ranges::count(seen_.caps, entry, &CapMet::entry) == 0)
        seen_.caps.push_back({entry, motion_in(row, start_height_), row.time});
}

Mishaps MishapWatch::finish(const Frame& last_row) {
    add(last_row);
    seen_.has_died = starts_alive_ && last_row.health <= 0;
    if (last_row.events.has(Event::changelevel)) seen_.level_change = last_row.number;
    return seen_;
}

bool gains_from_longer_cap(const Scenario& lengthened, const CapMet& cap, double seconds) {
    Run run(lengthened);
    for (bool goes_on = true; goes_on && run.frame().time <= cap.time + 2 * seconds;) {
        const std::uint32_t before = run.frame().timeouts.count;
        // What is still going up has yet to come down.
        const bool was_rising = is_rising(run.frame());
        goes_on = run.advance();
        const Timeouts& timeouts = run.frame().timeouts;
        if (timeouts.count != before && timeouts.last_entry == cap.entry) return was_rising;
    }
    return true;
}

}  // namespace pmsim
