#include "analysis/optimize/trial.hpp"

#include <algorithm>
#include <utility>

#include "pmsim/input/list_input.hpp"

namespace pmsim::search {

struct Snapshot {
    Run run;
    Judge judge;
    Ending best;  ///< Of the rows so far at which the route could be cut.
    std::size_t entries_read = 0;
    std::uint64_t frames_into_entry = 0;
};

namespace {

ListInput& list_of(Run& run) { return dynamic_cast<ListInput&>(run.input()); }

/// One more than the index of the last entry that passes the test, or 0.
template <class Test>
std::size_t count_to_last(const Route& route, Test test) {
    return static_cast<std::size_t>(route.rend() - std::find_if(route.rbegin(), route.rend(), test));
}

/// How many entries a cut must leave.
std::size_t anchored_entries(const Route& route) {
    return count_to_last(route, [](const Entry& entry) { return entry.is_anchor; });
}

/// Whether the route could be cut in the entry last read.
bool can_end_in(const Route& route, std::size_t entries_read, std::size_t anchored) {
    if (entries_read == 0 || entries_read < anchored) return false;
    const Entry& entry = route[entries_read - 1];
    return entry.is_leg() && !entry.is_repeated;
}

/// How many of `parent`'s snapshots a run of `route` would pass through too.
std::size_t shared_snapshots(const Candidate& parent, const Route& route) {
    const auto [old, changed] = std::ranges::mismatch(parent.route, route, &Entry::plays_like);
    const auto same = static_cast<std::size_t>(changed - route.begin());
    const bool is_only_resized = old != parent.route.end() && changed != route.end() && changed->is_leg() &&
                                 changed->begins_like(*old) && !changed->is_repeated && !changed->is_measured;
    const std::uint64_t same_frames = is_only_resized ? changed->count : 0;
    const auto is_shared = [&](const auto& snapshot) {
        return snapshot->entries_read <= same ||
               (snapshot->entries_read == same + 1 && snapshot->frames_into_entry < same_frames);
    };
    return static_cast<std::size_t>(std::ranges::partition_point(parent.snapshots, is_shared) -
                                    parent.snapshots.begin());
}

}  // namespace

/// One run of one route.
class Trials::Playback {
public:
    Playback(const Trials& trials, Route route) : trials_(trials), candidate_{std::move(route)} {}

    /// Lets the run end at any row, up to `extra_frames` past the end of the route.
    void choose_length(std::uint64_t extra_frames) {
        const Route& route = candidate_.route;
        anchored_ = anchored_entries(route);
        const std::size_t legs =
            count_to_last(route, [](const Entry& entry) { return entry.kind != Entry::Kind::text; });
        const Entry& last = route[legs - 1];
        if (!last.is_resizable() || last.is_measured) return;
        stretched_entries_ = legs;
        extra_frames_ = extra_frames;
    }

    Candidate play(const Candidate& parent, std::uint64_t max_frames) && {
        Snapshot now = begin(parent);
        const ListInput& input = list_of(now.run);
        const bool measures_shortfall = !parent.ending.score.is_feasible();
        Ending as_written;
        for (;;) {
            if (can_end_in(candidate_.route, now.entries_read, anchored_)) {
                const Score score = now.judge.score(now.run, measures_shortfall);
                if (score < now.best.score) now.best = ending_at(now, score);
            }
            if (frames_past_end(now) == 0) as_written = ending_at(now, now.judge.score(now.run, true));
            if (!now.run.advance()) {
                if (frames_past_end(now) < 0) as_written = ending_at(now, now.judge.score(now.run, true));
                break;
            }
            if (now.run.frame().number > max_frames) break;
            now.judge.observe(now.run);
            now.entries_read = input.entries_read();
            now.frames_into_entry = input.frames_into_entry();
            note_passage(now);
            if (frames_past_end(now) < 0) keep_snapshot(now, parent);
        }
        finish(std::move(as_written), std::move(now.best));
        return std::move(candidate_);
    }

private:
    [[nodiscard]] std::shared_ptr<const InputPlan> plan() {
        if (stretched_entries_ == 0) return trials_.notation_.plan_of(candidate_.route);
        std::uint64_t& frames = candidate_.route[stretched_entries_ - 1].count;
        frames += extra_frames_;
        std::shared_ptr<const InputPlan> stretched = trials_.notation_.plan_of(candidate_.route);
        frames -= extra_frames_;
        return stretched;
    }

    Snapshot begin(const Candidate& parent) {
        const std::shared_ptr<const InputPlan> input = plan();
        if (const std::size_t shared = shared_snapshots(parent, candidate_.route); shared > 0) {
            Snapshot resumed = *parent.snapshots[shared - 1];
            if (list_of(resumed.run).continue_with(*input)) {
                candidate_.snapshots.assign(parent.snapshots.begin(),
                                            parent.snapshots.begin() + static_cast<std::ptrdiff_t>(shared));
                return resumed;
            }
        }
        Scenario scenario = trials_.scenario_;
        scenario.input = input;
        Snapshot start{Run(scenario), trials_.judge_};
        start.judge.observe(start.run);
        return start;
    }

    /// Negative unless the last leg is stretched and the run has reached the length that it really has.
    [[nodiscard]] std::int64_t frames_past_end(const Snapshot& now) const {
        if (stretched_entries_ == 0 || now.entries_read != stretched_entries_) return -1;
        return static_cast<std::int64_t>(now.frames_into_entry - candidate_.route[stretched_entries_ - 1].count);
    }

    static Ending ending_at(Snapshot& now, const Score& score) {
        const Frame& row = now.run.frame();
        return {score,
                now.judge.tiebreak(now.run),
                now.judge.value(row),
                row.number,
                now.entries_read,
                now.frames_into_entry};
    }

    /// Inside a repeat this sees only the first lap, after which the last entry read is the closing bracket.
    void note_passage(const Snapshot& now) {
        Entry& entry = candidate_.route[now.entries_read - 1];
        const Frame& row = now.run.frame();
        if (now.frames_into_entry == 1) entry.passage = {row.view, row.origin};
        entry.passage.to = row.origin;
        if (entry.is_measured) entry.count = now.frames_into_entry;
    }

    void keep_snapshot(const Snapshot& now, const Candidate& parent) {
        // One costs as much as several frames. They thin out in a long run, so that memory does not grow with it.
        const std::uint64_t frame = now.run.frame().number;
        const auto& kept = candidate_.snapshots;
        const std::uint64_t spacing = std::max({std::uint64_t{24}, parent.ending.frame / 32, frame / 16});
        if (frame >= (kept.empty() ? 0 : kept.back()->run.frame().number) + spacing)
            candidate_.snapshots.push_back(std::make_shared<const Snapshot>(now));
    }

    void finish(Ending as_written, Ending best) {
        const bool is_recut = best.score < as_written.score;
        candidate_.ending = is_recut ? std::move(best) : std::move(as_written);
        const Ending& ending = candidate_.ending;
        // A route that still falls short keeps its later legs, which may be right once it gets that far.
        const bool is_stretched = stretched_entries_ > 0 && ending.entries_read == stretched_entries_ &&
                                  ending.frames_into_entry > candidate_.route[stretched_entries_ - 1].count;
        if (is_recut && (ending.score.is_feasible() || is_stretched)) {
            cut_route(candidate_.route, ending.entries_read - 1, ending.frames_into_entry);
            std::erase_if(candidate_.snapshots,
                          [&](const auto& kept) { return kept->run.frame().number >= ending.frame; });
        }
        candidate_.clutter = clutter_of(candidate_.route);
    }

    const Trials& trials_;
    Candidate candidate_;
    std::size_t anchored_ = std::numeric_limits<std::size_t>::max();
    std::size_t stretched_entries_ = 0;  ///< Up to and including the last leg, if that is stretched.
    std::uint64_t extra_frames_ = 0;
};

Trials::Trials(const Scenario& scenario, const Goal& goal, std::uint64_t max_frames)
    : scenario_(scenario), notation_(scenario), judge_(goal, scenario), first_(replay(notation_.first_route())) {
    const std::uint64_t frames = first_.ending.frame;
    max_frames_ = max_frames > 0 ? std::max(max_frames, frames) : std::min(2 * frames + 1000, limits::frames);
}

Candidate Trials::attempt(Route route, const Candidate& parent, bool chooses_length) const {
    Playback playback(*this, std::move(route));
    if (chooses_length) playback.choose_length(8 + parent.ending.frame / (parent.ending.score.is_feasible() ? 32 : 4));
    return std::move(playback).play(parent, max_frames_);
}

Candidate Trials::replay(Route route) const { return Playback(*this, std::move(route)).play({}, limits::frames); }

void Trials::trim(Candidate& candidate) {
    const Ending& ending = candidate.ending;
    if (can_end_in(candidate.route, ending.entries_read, anchored_entries(candidate.route)))
        cut_route(candidate.route, ending.entries_read - 1, ending.frames_into_entry);
}

}  // namespace pmsim::search
