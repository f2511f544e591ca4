#pragma once

#include <memory>
#include <vector>

#include "analysis/optimize/judge.hpp"
#include "analysis/optimize/notation.hpp"

namespace pmsim::search {

/// A row at which a run might end, and how good that would be.
struct Ending {
    Score score;
    double tiebreak = 0;
    Cell value;
    std::uint64_t frame = 0;
    std::size_t entries_read = 0;
    std::uint64_t frames_into_entry = 0;
};

struct Snapshot;

/// A route that has been played.
struct Candidate {
    Route route;
    Ending ending;
    std::size_t clutter = 0;
    std::vector<std::shared_ptr<const Snapshot>> snapshots;  ///< In order, and mostly shared with its relatives.
};

enum class Lengths : std::uint8_t { as_given, best_ending, retimed };

/// Plays routes and scores them, on any number of threads.
class Trials {
public:
    /// Plays the input as given. `max_frames` is as in `SearchOptions`.
    Trials(const Scenario& scenario, const Goal& goal, std::uint64_t max_frames);

    [[nodiscard]] const Notation& notation() const { return notation_; }
    [[nodiscard]] const Candidate& first() const { return first_; }

    /// Goes on from the last of `parent`'s snapshots that the changes leave valid. Unless the lengths are `as_given`,
    /// the route is also run a little past its end, and is then cut or stretched to end at its best row.
    [[nodiscard]] Candidate attempt(Route route, const Candidate& parent, Lengths lengths) const;

    /// Plays exactly this route from the start, as `pmsim run` would.
    [[nodiscard]] Candidate replay(Route route) const;

    /// Drops what a `stop` leaves unplayed, where that loses nothing that must be kept.
    static void trim(Candidate& candidate);

private:
    class Playback;

    const Scenario& scenario_;
    Notation notation_;
    Judge judge_;
    Candidate first_;
    std::uint64_t max_frames_ = 0;
};

}  // namespace pmsim::search
