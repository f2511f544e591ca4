#pragma once

#include <algorithm>
#include <optional>
#include <tuple>

#include "search/explore/scout.hpp"

namespace pmsim::search {

/// The end of a trail.
struct Attempt {
    Trail trail;
    double time = 0;
    double distance = 0;  ///< From the goal, by its gauge. Exactly 0 if it has arrived.

    [[nodiscard]] bool has_arrived() const { return distance == 0; }
};

inline bool is_better(const Attempt& attempt, const std::optional<Attempt>& other) {
    return !other || std::tie(attempt.distance, attempt.time) < std::tie(other->distance, other->time);
}

/// Makes the scout's trail the `own` best, if it beats that and the `known` one. Returns its distance.
inline double note_attempt(Scout& scout, const std::optional<Attempt>& known, std::optional<Attempt>& own) {
    const double distance = scout.fate() == Fate::arrived ? 0 : std::max(scout.distance(), 1e-9);
    Attempt attempt{.time = scout.row().time, .distance = distance};
    if (is_better(attempt, known) && is_better(attempt, own)) {
        attempt.trail = scout.trail();
        own = std::move(attempt);
    }
    return distance;
}

}  // namespace pmsim::search
