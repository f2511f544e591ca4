#include "search/optimize/trial.hpp"

#include <algorithm>
#include <atomic>
#include <optional>
#include <utility>

#include <oneapi/tbb/enumerable_thread_specific.h>

#include "input/list_input.hpp"
#include "math/arithmetic.hpp"
#include "search/optimize/gates.hpp"

namespace pmsim::search {

/// What a playback has made of its run so far.
struct Standing {
    Judge judge;
    Ending best;  ///< Of the rows so far at which the sketch could be cut.
    std::size_t entries_read = 0;
    std::uint64_t frames_into_entry = 0;
    std::size_t marks_passed = 0;
};

struct Checkpoint : Standing {
    std::uint64_t frame = 0;
    Snapshot snapshot;
};

/// Each thread keeps one run, so that what it knows of the world serves each attempt that has a checkpoint.
struct Trials::Runs {
    tbb::enumerable_thread_specific<std::optional<Run>> by_thread;
    std::atomic<std::uint64_t> frames = 0;
};

namespace {

struct Footing {
    Vec3 origin;
    Vec3 velocity;
    int medium = 0;  ///< One bit for swimming, and one for climbing.
};

Footing footing_in(const Frame& row) {
    return {by_parts(row.origin), by_parts(row.velocity), (row.water_level >= 2 ? 1 : 0) + (row.on_ladder ? 2 : 0)};
}

ListInput& list_of(Run& run) { return dynamic_cast<ListInput&>(run.input()); }

/// One more than the index of the last entry that passes the test, or 0.
template <class Test>
std::size_t count_to_last(const Sketch& sketch, Test test) {
    return static_cast<std::size_t>(sketch.rend() - std::find_if(sketch.rbegin(), sketch.rend(), test));
}

/// How many entries a cut must leave.
std::size_t anchored_entries(const Sketch& sketch) {
    return count_to_last(sketch, [](const Entry& entry) { return entry.is_anchor || entry.is_kept; });
}

/// Whether the sketch could be cut in the entry last read.
bool can_end_in(const Sketch& sketch, std::size_t entries_read, std::size_t anchored) {
    if (entries_read == 0 || entries_read < anchored) return false;
    const Entry& entry = sketch[entries_read - 1];
    return entry.is_leg() && !entry.is_repeated && !entry.is_kept;
}

std::size_t entries_in_common(const Sketch& a, const Sketch& b) {
    return static_cast<std::size_t>(std::ranges::mismatch(a, b, &Entry::plays_like).in1 - a.begin());
}

/// How many of `parent`'s checkpoints a run of `sketch` would pass through too.
std::size_t shared_checkpoints(const Candidate& parent, const Sketch& sketch) {
    const std::size_t same = entries_in_common(parent.sketch, sketch);
    const bool is_only_resized = same < std::min(parent.sketch.size(), sketch.size()) && sketch[same].is_leg() &&
                                 sketch[same].begins_like(parent.sketch[same]) && !sketch[same].is_repeated &&
                                 !sketch[same].is_measured;
    const std::uint64_t same_frames = is_only_resized ? sketch[same].count : 0;
    const auto is_shared = [&](const auto& checkpoint) {
        return checkpoint->entries_read <= same ||
               (checkpoint->entries_read == same + 1 && checkpoint->frames_into_entry < same_frames);
    };
    return static_cast<std::size_t>(std::ranges::partition_point(parent.checkpoints, is_shared) -
                                    parent.checkpoints.begin());
}

}  // namespace

/// One run of one sketch.
class Trials::Playback {
public:
    Playback(const Trials& trials, Sketch sketch)
        : trials_(trials), run_(trials.runs_->by_thread.local()), candidate_{std::move(sketch)} {}
    Playback(const Playback&) = delete;
    Playback& operator=(const Playback&) = delete;
    ~Playback() { trials_.runs_->frames += frames_; }

    void record_marks(Marks& marks) { recorded_marks_ = &marks; }
    void insist_on_marks() { insists_on_marks_ = true; }

    /// Lets the run end at any row, up to `extra_frames` past the end of the sketch.
    void choose_length(std::uint64_t extra_frames) {
        const Sketch& sketch = candidate_.sketch;
        anchored_ = anchored_entries(sketch);
        const std::size_t legs =
            count_to_last(sketch, [](const Entry& entry) { return entry.kind != Entry::Kind::text; });
        const Entry& last = sketch[legs - 1];
        if (!last.is_resizable() || last.is_measured) return;
        stretched_entries_ = legs;
        extra_frames_ = extra_frames;
    }

    /// Call it after `choose_length`.
    void retime_after_edit(const Sketch& unedited) {
        const Sketch& sketch = candidate_.sketch;
        gates_ = Gates(sketch, entries_in_common(unedited, sketch),
                       stretched_entries_ > 0 ? stretched_entries_ - 1 : sketch.size());
    }

    Candidate play(const Candidate& parent, std::uint64_t max_frames) && {
        Standing now = begin(parent);
        ListInput& input = list_of(*run_);
        const bool measures_shortfall = !parent.ending.score.is_feasible();
        Ending as_written;
        for (;;) {
            if (can_end_in(candidate_.sketch, now.entries_read, anchored_))
                keep_ending_if_best(now, measures_shortfall);
            if (frames_past_end(now) == 0) as_written = ending_at(now, score_at(now, true));
            const Footing before = footing_in(run_->frame());
            if (!run_->advance()) {
                if (frames_past_end(now) < 0) as_written = ending_at(now, score_at(now, true));
                break;
            }
            ++frames_;
            if (run_->frame().number > max_frames) break;
            now.entries_read = input.entries_read();
            now.judge.observe(*run_, !candidate_.sketch[now.entries_read - 1].is_kept);
            if (now.judge.has_failed() && !measures_shortfall) break;
            now.frames_into_entry = input.frames_into_entry();
            if (!pass_mark(now, before.origin)) break;
            if (gates_.follow(candidate_.sketch, now.entries_read - 1, now.frames_into_entry, run_->frame()))
                input.end_entry(run_->controls());
            note_passage(now, before);
            if (frames_past_end(now) < 0) keep_checkpoint(now, parent);
        }
        if (now.marks_passed < trials_.marks_.size()) candidate_.meets_marks = false;
        finish(std::move(as_written), std::move(now.best));
        return std::move(candidate_);
    }

private:
    void keep_ending_if_best(Standing& now, bool measures_shortfall) {
        const Score score = score_at(now, measures_shortfall);
        if (score < now.best.score) now.best = ending_at(now, score);
    }

    [[nodiscard]] std::shared_ptr<const InputPlan> plan() const {
        Sketch stretched = candidate_.sketch;
        gates_.stretch(stretched);
        if (stretched_entries_ > 0) stretched[stretched_entries_ - 1].count += extra_frames_;
        return trials_.notation_.plan_of(stretched);
    }

    Standing begin(const Candidate& parent) {
        const std::shared_ptr<const InputPlan> input = plan();
        if (const std::size_t shared = shared_checkpoints(parent, candidate_.sketch); shared > 0) {
            const Checkpoint& resumed = *parent.checkpoints[shared - 1];
            if (!run_) run_.emplace(trials_.scenario_);
            run_->restore(resumed.snapshot);
            if (list_of(*run_).continue_with(*input, run_->controls())) {
                candidate_.checkpoints.assign(parent.checkpoints.begin(),
                                              parent.checkpoints.begin() + static_cast<std::ptrdiff_t>(shared));
                return resumed;
            }
        }
        Scenario scenario = trials_.scenario_;
        scenario.input = input;
        Standing start{trials_.judge_};
        start.judge.observe(run_.emplace(scenario));
        return start;
    }

    /// Negative unless the last leg is stretched and the run has reached the length that it really has.
    [[nodiscard]] std::int64_t frames_past_end(const Standing& now) const {
        if (stretched_entries_ == 0 || now.entries_read != stretched_entries_) return -1;
        return static_cast<std::int64_t>(now.frames_into_entry - candidate_.sketch[stretched_entries_ - 1].count);
    }

    /// False if the frame just played has missed its mark, and that ends the run.
    bool pass_mark(Standing& now, const Vec3& from) {
        const Entry& entry = candidate_.sketch[now.entries_read - 1];
        if (!Marks::is_due(entry, now.frames_into_entry)) return true;
        const View& view = run_->frame().view;
        if (recorded_marks_ != nullptr) recorded_marks_->add(from, view, run_->engine().body());
        // Only a `stop` can have kept the input from a held frame that has no mark.
        const bool is_met = now.marks_passed < trials_.marks_.size()
                                ? trials_.marks_.is_met(now.marks_passed, entry.hold, from, view)
                                : trials_.scenario_.stop.has_value();
        if (!is_met) {
            candidate_.meets_marks = false;
            if (insists_on_marks_) return false;
        }
        ++now.marks_passed;
        return true;
    }

    [[nodiscard]] Score score_at(Standing& now, bool measures_shortfall) const {
        if (insists_on_marks_ && now.marks_passed < trials_.marks_.size()) return {};
        return now.judge.score(*run_, measures_shortfall);
    }

    Ending ending_at(Standing& now, const Score& score) const {
        const Frame& row = run_->frame();
        return {score,      now.judge.tiebreak(*run_), now.judge.value(row),
                row.number, now.entries_read,          now.frames_into_entry};
    }

    /// Inside a repeat this sees only the first lap, after which the last entry read is the closing bracket.
    void note_passage(const Standing& now, const Footing& before) {
        Entry& entry = candidate_.sketch[now.entries_read - 1];
        const Frame& row = run_->frame();
        if (now.frames_into_entry == 1)
            entry.passage = {.view = row.view, .from = row.origin, .velocity = before.velocity};
        entry.passage.to = by_parts(row.origin);
        entry.passage.last_view = row.view;
        const Footing after = footing_in(row);
        entry.passage.swims_or_climbs |= after.medium != 0;
        if (after.medium != before.medium) {
            auto& [first, last] = entry.passage.seams;
            last = now.frames_into_entry;
            if (first == 0) first = last;
        }
        if (entry.is_measured) entry.count = now.frames_into_entry;
        entry.passage.exit =
            now.frames_into_entry == entry.count ? std::optional(row.origin - before.origin) : std::nullopt;
    }

    void keep_checkpoint(const Standing& now, const Candidate& parent) {
        // One costs as much as several frames. They thin out in a long run, so that memory does not grow with it.
        const std::uint64_t frame = run_->frame().number;
        const auto& kept = candidate_.checkpoints;
        const std::uint64_t spacing = std::max({std::uint64_t{24}, parent.ending.frame / 32, frame / 16});
        if (frame < (kept.empty() ? 0 : kept.back()->frame) + spacing) return;
        Checkpoint checkpoint{now, frame};
        run_->save(checkpoint.snapshot);
        candidate_.checkpoints.push_back(std::make_shared<const Checkpoint>(std::move(checkpoint)));
    }

    void finish(Ending as_written, Ending best) {
        const bool is_recut =
            best.score < as_written.score ||
            (trials_.ties_ == Ties::cut && best.score.is_feasible() && best.score == as_written.score);
        candidate_.ending = is_recut ? std::move(best) : std::move(as_written);
        const Ending& ending = candidate_.ending;
        // A sketch that still falls short keeps its later legs, which may be right once it gets that far.
        const bool is_stretched = stretched_entries_ > 0 && ending.entries_read == stretched_entries_ &&
                                  ending.frames_into_entry > candidate_.sketch[stretched_entries_ - 1].count;
        if (is_recut && (ending.score.is_feasible() || is_stretched)) {
            candidate_.sketch[ending.entries_read - 1].is_measured = false;
            cut_sketch(candidate_.sketch, ending.entries_read - 1, ending.frames_into_entry);
            std::erase_if(candidate_.checkpoints, [&](const auto& kept) { return kept->frame >= ending.frame; });
        }
        candidate_.clutter = clutter_of(candidate_.sketch);
    }

    const Trials& trials_;
    std::optional<Run>& run_;
    Candidate candidate_;
    Gates gates_;
    Marks* recorded_marks_ = nullptr;
    bool insists_on_marks_ = false;
    std::size_t anchored_ = std::numeric_limits<std::size_t>::max();
    std::size_t stretched_entries_ = 0;  ///< Up to and including the last leg, if that is stretched.
    std::uint64_t extra_frames_ = 0;
    std::uint64_t frames_ = 0;  ///< Simulated.
};

Trials::Trials(const Scenario& scenario, const Notation& notation, Judge judge, Sketch input, std::uint64_t max_frames,
               Ties ties)
    : scenario_(scenario), notation_(notation), judge_(std::move(judge)), ties_(ties), runs_(std::make_shared<Runs>()) {
    Playback playback(*this, std::move(input));
    playback.record_marks(marks_);
    first_ = std::move(playback).play({}, limits::frames);
    // They were taken without looking for a better ending, so going on from one could miss it.
    first_.checkpoints.clear();
    const std::uint64_t frames = first_.ending.frame;
    max_frames_ = max_frames > 0 ? std::max(max_frames, frames) : std::min(2 * frames + 1000, limits::frames);
}

Candidate Trials::attempt(Sketch sketch, const Candidate& parent, Lengths lengths) const {
    for (Entry& entry : sketch) {
        // Only a count of frames can be stretched or retimed.
        if (lengths != Lengths::as_given && entry.count > 0 && !entry.is_repeated && !entry.is_kept)
            entry.move_start(entry.count);
    }
    Playback playback(*this, std::move(sketch));
    playback.insist_on_marks();
    if (lengths != Lengths::as_given)
        playback.choose_length(8 + parent.ending.frame / (parent.ending.score.is_feasible() ? 32 : 4));
    if (lengths == Lengths::retimed) playback.retime_after_edit(parent.sketch);
    return std::move(playback).play(parent, max_frames_);
}

Candidate Trials::replay(Sketch sketch) const { return Playback(*this, std::move(sketch)).play({}, limits::frames); }

std::uint64_t Trials::frames_simulated() const { return runs_->frames; }

void Trials::trim(Candidate& candidate) {
    const Ending& ending = candidate.ending;
    if (can_end_in(candidate.sketch, ending.entries_read, anchored_entries(candidate.sketch)))
        cut_sketch(candidate.sketch, ending.entries_read - 1, ending.frames_into_entry);
}

}  // namespace pmsim::search
