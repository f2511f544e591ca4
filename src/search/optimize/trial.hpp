#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "search/goal/judge.hpp"
#include "search/optimize/marks.hpp"
#include "search/optimize/notation.hpp"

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

struct Checkpoint;

/// A sketch that has been played.
struct Candidate {
    Sketch sketch;
    Ending ending;
    std::size_t clutter = 0;
    bool meets_marks = true;                                     ///< Its held frames are played where the input's were.
    std::vector<std::shared_ptr<const Checkpoint>> checkpoints;  ///< In order, and mostly shared with its relatives.
};

enum class Lengths : std::uint8_t { as_given, best_ending, retimed };

/// Plays sketches and scores them, on any number of threads.
class Trials {
public:
    /// Whether a sketch ends at the first row that has its best score, when its own end is as good.
    enum class Ties : std::uint8_t { keep_length, cut };

    /// Plays `input`, which later sketches are held to. They may grow to `max_frames`; 0 is as in `SearchOptions`.
    Trials(const Scenario& scenario, const Notation& notation, Judge judge, Sketch input, std::uint64_t max_frames,
           Ties ties);

    [[nodiscard]] Trials with_input(Sketch input, std::uint64_t max_frames, Ties ties) const {
        return {scenario_, notation_, judge_, std::move(input), max_frames, ties};
    }

    [[nodiscard]] const Scenario& scenario() const { return scenario_; }
    /// It has seen no row.
    [[nodiscard]] const Judge& judge() const { return judge_; }
    [[nodiscard]] const Notation& notation() const { return notation_; }
    [[nodiscard]] const Candidate& first() const { return first_; }
    [[nodiscard]] std::uint64_t max_frames() const { return max_frames_; }
    [[nodiscard]] std::uint64_t frames_simulated() const;
    [[nodiscard]] Ties ties() const { return ties_; }

    /// Goes on from the last of `parent`'s checkpoints that the changes leave valid. Unless the lengths are `as_given`,
    /// the sketch is also run a little past its end, and is then cut or stretched to end at its best row. One that
    /// misses a mark gets the worst score.
    [[nodiscard]] Candidate attempt(Sketch sketch, const Candidate& parent, Lengths lengths) const;

    /// Plays exactly this sketch from the start, as `pmsim run` would.
    [[nodiscard]] Candidate replay(Sketch sketch) const;

    /// Drops what a `stop` leaves unplayed, where that loses nothing that must be kept.
    static void trim(Candidate& candidate);

private:
    class Playback;
    struct Runs;

    const Scenario& scenario_;
    const Notation& notation_;
    Judge judge_;
    Ties ties_;
    std::shared_ptr<Runs> runs_;
    Marks marks_;
    Candidate first_;
    std::uint64_t max_frames_ = 0;
};

}  // namespace pmsim::search
