#pragma once

#include <cstdint>
#include <optional>

#include "search/explore/budget.hpp"
#include "search/explore/team.hpp"
#include "search/route/atlas.hpp"

namespace pmsim::search {

/// How a beam weighs its runners. None suits every course.
struct Temper {
    double step_seconds = 0;  ///< Between one choice and the next.
    double speed_worth = 0;   ///< The seconds that it would give for twice the cruising speed.
    double crowding = 0;      ///< The seconds that a runner pays for being second in its area.
    double lateness = 0;      ///< And for each second since the first runner came there.
    double patience = 0;      ///< After so many seconds without coming nearer, the beam is stuck.
};

struct BeamOrders {
    const Scout::State* start = nullptr;
    const Atlas* atlas = nullptr;  ///< It has been charted. With none, the beam goes by the goal's gauge.
    /// Legs from the start that are known to be good. A runner who keeps to them is never dropped.
    std::vector<Leg> pacemaker;
    Temper temper;
    std::uint64_t frames = 0;  ///< To spend, if the beam runs for `expected_seconds`.
    std::uint64_t most_frames = 0;
    double expected_seconds = 0;
    double time_to_beat = 0;
    std::uint64_t seed = 0;
};

/// Searches for speed. Many runners go forward side by side, each tries a few moves, and the most promising go on.
/// Returns the quickest that met the goal in time. By the gauge it may instead be the one that came nearest.
std::optional<Attempt> run_beam(const Course& course, Team& team, Budget& budget, const BeamOrders& orders);

}  // namespace pmsim::search
