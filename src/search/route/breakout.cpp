#include "search/route/breakout.hpp"

#include <algorithm>
#include <utility>

namespace pmsim::search {

bool Breakout::see(std::size_t outing, Scout& scout) {
    Find& find = finds_[outing];
    const double time = scout.row().time;
    if (time >= time_to_beat_) return false;
    if (scout.fate() == Fate::arrived) find.arrival = Attempt{scout.trail(), time};
    // A player in the air may be past it and yet fall short.
    if (scout.fate() != Fate::going || scout.support() == Support::none) return true;
    const GridCell cell = GridCell::at(scout.position(), 16);
    if (std::exchange(find.asked, cell) == cell) return true;
    const auto [bearing, is_exact] = atlas_.ask(scout, seconds_left_);
    if (!is_exact) return true;
    const double left = bearing->seconds_from(scout.position());
    // What is left takes longer than the atlas reckons.
    const double due = time + 1.3 * left;
    if (left < seconds_left_ && due < std::min(find.due, best_.due)) {
        find.due = due;
        scout.save(find.state.emplace());
    }
    return true;
}

void Breakout::end_round() {
    for (Find& find : finds_) {
        if (find.arrival && is_better(*find.arrival, best_.arrival)) best_.arrival = std::move(find.arrival);
        if (find.due >= best_.due) continue;
        best_.due = find.due;
        best_.state = std::move(find.state);
    }
}

double Breakout::distance(Scout& scout) const {
    constexpr double units_a_second = 100;
    const std::optional<Bearing> bearing = atlas_.ask(scout, seconds_left_).bearing;
    const double behind = bearing ? bearing->seconds_from(scout.position()) - seconds_left_ : 60;
    return (std::max(behind, 0.0) + 0.3) * units_a_second;
}

}  // namespace pmsim::search
