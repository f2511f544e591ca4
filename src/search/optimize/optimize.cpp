#include "search/optimize/optimize.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "pmsim/core/error.hpp"

#include "input/list_input.hpp"
#include "input/script/script.hpp"
#include "search/optimize/by_hand.hpp"
#include "search/optimize/restore.hpp"
#include "search/optimize/strategy.hpp"
#include "search/optimize/tail.hpp"
#include "sweep/threads/pipeline.hpp"

namespace pmsim::search {
namespace {

Cell value_if_feasible(const Candidate& candidate) {
    return candidate.ending.score.is_feasible() ? candidate.ending.value : Cell();
}

/// Evaluation n is assigned at the moment when n - lead is reported, and reports come in order. So what each starts
/// from does not depend on how many threads there are or on which is quicker, and yet none waits for a generation.
class Search {
public:
    Search(const Trials& trials, Strategy& strategy, const SearchOptions& options, const SearchProgress& progress)
        : trials_(trials), strategy_(strategy), options_(options), progress_(progress), seeds_(options.seed) {
        for (std::size_t i = 0; i < strategy.lead(); ++i) tasks_.push_back({strategy.assign(i), seeds_.next()});
    }

    /// Returns how many evaluations were made.
    std::uint64_t run() {
        Workers workers(options_.jobs, tasks_.size());
        std::uint64_t begun = 0;
        show_progress();
        run_pipeline(workers, tasks_.size(), [&]() -> PipelineJob {
            if (begun >= options_.evaluations || is_stopped_) return {};
            Task* const task = &tasks_[begun++ % tasks_.size()];
            return [this, task]() -> Delivery {
                evaluate(*task);
                return [this, task] { report(*task); };
            };
        });
        return reported_;
    }

private:
    struct Task {
        Assignment assignment;
        std::uint64_t seed = 0;
        CandidatePointer result;  ///< Freed when the task is next evaluated, which keeps that out of the serial stage.
    };

    [[nodiscard]] Sketch edited(const Assignment& assignment, Dice& dice) const {
        const Candidate& parent = *assignment.parent;
        Sketch sketch = parent.sketch;
        // While it falls short, the leg after its closest approach may be the one to blame.
        const std::size_t played = parent.ending.entries_read + (parent.ending.score.is_feasible() ? 0 : 1);
        for (int tries = 0; tries < 16 && std::ranges::equal(sketch, parent.sketch, &Entry::plays_like); ++tries)
            edit_sketch(sketch, played, assignment.freedom, trials_.notation().palette(), dice);
        return sketch;
    }

    void evaluate(Task& task) const {
        task.result.reset();
        if (is_stopped_) return;
        const Assignment& assignment = task.assignment;
        Dice dice(task.seed);
        Sketch sketch = edited(assignment, dice);
        Lengths lengths = dice.one_in(4) ? Lengths::best_ending : Lengths::retimed;
        if (assignment.freedom == Freedom::same_length) lengths = Lengths::as_given;
        try {
            task.result =
                std::make_shared<const Candidate>(trials_.attempt(std::move(sketch), *assignment.parent, lengths));
        } catch (const Error&) {
            // An edit that takes the run past a limit is merely a bad one.
            task.result = assignment.parent;
        }
    }

    void report(Task& task) {
        if (!task.result) return;
        if (!strategy_.report(task.assignment, task.result)) task.seed = seeds_.next();
        task.assignment = strategy_.assign(reported_++ + tasks_.size());
        show_progress();
    }

    void show_progress() {
        if (progress_ && !progress_(reported_, value_if_feasible(strategy_.best()))) is_stopped_ = true;
    }

    const Trials& trials_;
    Strategy& strategy_;
    const SearchOptions& options_;
    const SearchProgress& progress_;
    SplitMix seeds_;
    std::vector<Task> tasks_;
    std::uint64_t reported_ = 0;
    std::atomic<bool> is_stopped_ = false;
};

ClosestMiss miss_of(const Trials& trials, const Candidate& closest) {
    Scenario scenario = trials.scenario();
    scenario.input = trials.notation().plan_of(closest.sketch);
    Judge judge = trials.judge();
    Run run(scenario);
    judge.observe(run);
    while (run.frame().number < closest.ending.frame && run.advance()) {
        const std::size_t entry = dynamic_cast<const ListInput&>(run.input()).entries_read() - 1;
        judge.observe(run, !closest.sketch[entry].is_kept);
    }
    return {judge.miss(run), run.frame().number, run.frame().origin, judge.is_out_of_style()};
}

/// The best sketch that the search finds from the input of `trials`. Fills in all but the figures of `result`.
Sketch searched_sketch(const Trials& trials, const SearchOptions& options, const SearchProgress& progress,
                       SearchResult& result) {
    const auto first = std::make_shared<const Candidate>(trials.first());
    if (std::ranges::none_of(first->sketch, [](const Entry& entry) { return entry.is_leg() && !entry.is_frozen(); }))
        result.warnings.emplace_back(
            "every frame that bears on the goal is a press or a wait, and those are kept as they are");
    const bool is_greedy = options.method == SearchMethod::greedy;
    const std::unique_ptr<Strategy> strategy =
        is_greedy ? make_greedy(first) : make_population(first, options.evaluations);
    result.evaluations = Search(trials, *strategy, options, progress).run();

    Candidate best = strategy->best();
    if (!best.ending.score.is_feasible()) result.miss = miss_of(trials, best);
    if (best.ending.score < first->ending.score && best.ending.score.is_feasible()) {
        if (!is_greedy) Trials::trim(best);
        best = with_input_restored(trials, std::move(best), is_greedy || trials.ties() == Trials::Ties::cut);
    } else {
        best = *first;
    }
    result.frames_simulated = trials.frames_simulated();
    return std::move(best.sketch);
}

/// The same, with the tail left as it is.
Sketch searched_around_tail(const Trials& whole, Division parts, const SearchOptions& options,
                            const SearchProgress& progress, SearchResult& result) {
    if (parts.bears_on_where) {
        for (Entry& entry : parts.tail) entry.is_kept = true;
        parts.head.insert(parts.head.end(), parts.tail.begin(), parts.tail.end());
        const Trials both = whole.with_input(std::move(parts.head), options.max_frames, Trials::Ties::keep_length);
        return searched_sketch(both, options, progress, result);
    }
    const std::uint64_t tail_frames = whole.first().ending.frame - whole.replay(parts.head).ending.frame;
    const std::uint64_t max_frames =
        options.max_frames == 0 ? 0 : std::max(options.max_frames, tail_frames + 1) - tail_frames;
    const Trials head = whole.with_input(std::move(parts.head), max_frames, Trials::Ties::cut);
    Sketch sketch = searched_sketch(head, options, progress, result);
    sketch.insert(sketch.end(), parts.tail.begin(), parts.tail.end());
    return sketch;
}

/// The same, from the input as hands would make it.
Sketch searched_by_hand(const Trials& whole, const SearchOptions& options, const SearchProgress& progress,
                        SearchResult& result) {
    const Candidate played = whole.replay(unrolled(whole.first().sketch));
    const bool is_human = !miss_of(whole, played).is_out_of_style;
    Sketch start = by_hand(played.sketch, whole.scenario().setup.player.view, is_human, whole.notation().palette());
    return searched_sketch(whole.with_input(std::move(start), options.max_frames, Trials::Ties::keep_length), options,
                           progress, result);
}

std::optional<Hands> hands_for(const Scenario& scenario, Style style) {
    if (style != Style::human) return std::nullopt;
    return Hands(scenario.engine->full_move, dynamic_cast<const ScriptPlan*>(scenario.input.get()) != nullptr,
                 scenario.setup.player.view);
}

/// The best run is the one to ask, since the search may rightly end a run on the event that the goal names.
void warn_of_earlier_events(Scenario scenario, const Goal& goal, SearchResult& result) {
    if (result.plan) scenario.input = result.plan;
    std::vector<Evaluator> evaluators{Evaluator(goal.objective)};
    if (goal.where) evaluators.emplace_back(*goal.where);
    Run run(scenario);
    do {
        for (Evaluator& evaluator : evaluators) evaluator.observe(run.frame());
    } while (run.advance());
    for (const Evaluator& evaluator : evaluators) {
        if (const auto warning = evaluator.last_row_warning(run.frame())) result.warnings.push_back(*warning);
    }
}

}  // namespace
}  // namespace pmsim::search

namespace pmsim {

SearchResult optimize(Scenario scenario, const Goal& goal, const SearchOptions& options,
                      const SearchProgress& progress) {
    using namespace search;
    scenario.wants_details |= goal.objective.needs_details() || (goal.where && goal.where->needs_details());
    const Notation notation(scenario, options);
    const Trials whole(scenario, notation, Judge(goal, scenario, hands_for(scenario, options.style)),
                       notation.first_sketch(), options.max_frames, Trials::Ties::keep_length);
    const Candidate& first = whole.first();
    SearchResult result{.initial = first.ending.value};

    Sketch sketch;
    if (options.style == Style::human && !options.is_in_style) {
        sketch = searched_by_hand(whole, options, progress, result);
    } else if (std::optional<Division> parts = divide_where_settled(scenario, goal, first)) {
        sketch = searched_around_tail(whole, std::move(*parts), options, progress, result);
    } else {
        sketch = searched_sketch(whole, options, progress, result);
    }
    // What is reported comes from playing the finished sketch from its start, and owes nothing to a checkpoint.
    Candidate best = whole.replay(std::move(sketch));
    if (!(best.ending.score < first.ending.score)) best = first;
    if (best.ending.score.is_feasible()) {
        if (!best.meets_marks) {
            result.warnings.push_back(std::string(options.style == Style::human
                                                      ? "the input was recast for hands"
                                                      : "the input after the objective is settled was kept") +
                                      ", but its presses or commands now happen elsewhere");
        }
        result.best = best.ending.value;
        result.frames = best.ending.frame;
        result.plan = notation.plan_of(best.sketch);
        result.miss.reset();
    } else if (!result.miss) {
        result.miss = miss_of(whole, best);
    }
    warn_of_earlier_events(scenario, goal, result);
    return result;
}

}  // namespace pmsim
