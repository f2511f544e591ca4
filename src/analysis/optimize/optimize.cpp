#include "pmsim/analysis/optimize.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include "pmsim/core/error.hpp"

#include "analysis/optimize/strategy.hpp"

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
        const std::uint64_t cores = tbb::info::default_concurrency();
        const std::size_t threads = std::min<std::uint64_t>(options_.jobs == 0 ? cores : options_.jobs, tasks_.size());
        std::uint64_t begun = 0;
        const auto take = [&](tbb::flow_control& control) -> Task* {
            if (begun < options_.evaluations && !is_stopped_) return &tasks_[begun++ % tasks_.size()];
            control.stop();
            return nullptr;
        };
        const auto work = [&](Task* task) { return evaluate(*task), task; };
        const auto deliver = [&](Task* task) { report(*task); };

        show_progress();
        const tbb::global_control allowance(tbb::global_control::max_allowed_parallelism, threads);
        tbb::task_arena(static_cast<int>(threads)).execute([&] {
            using enum tbb::filter_mode;
            tbb::parallel_pipeline(tasks_.size(), tbb::make_filter<void, Task*>(serial_in_order, take) &
                                                      tbb::make_filter<Task*, Task*>(parallel, work) &
                                                      tbb::make_filter<Task*, void>(serial_in_order, deliver));
        });
        return reported_;
    }

private:
    struct Task {
        Assignment assignment;
        std::uint64_t seed = 0;
        CandidatePointer result;  ///< Freed when the task is next evaluated, which keeps that out of the serial stage.
    };

    [[nodiscard]] Route edited(const Assignment& assignment, Dice& dice) const {
        const Candidate& parent = *assignment.parent;
        Route route = parent.route;
        // While it falls short, the leg after its closest approach may be the one to blame.
        const std::size_t played = parent.ending.entries_read + (parent.ending.score.is_feasible() ? 0 : 1);
        for (int tries = 0; tries < 16 && std::ranges::equal(route, parent.route, &Entry::plays_like); ++tries)
            edit_route(route, played, assignment.freedom, trials_.notation().palette(), dice);
        return route;
    }

    void evaluate(Task& task) const {
        task.result.reset();
        if (is_stopped_) return;
        const Assignment& assignment = task.assignment;
        Dice dice(task.seed);
        Route route = edited(assignment, dice);
        Lengths lengths = dice.one_in(4) ? Lengths::best_ending : Lengths::retimed;
        if (assignment.freedom == Freedom::same_length) lengths = Lengths::as_given;
        try {
            task.result =
                std::make_shared<const Candidate>(trials_.attempt(std::move(route), *assignment.parent, lengths));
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

}  // namespace
}  // namespace pmsim::search

namespace pmsim {

SearchResult optimize(const Scenario& scenario, const Goal& goal, const SearchOptions& options,
                      const SearchProgress& progress) {
    using namespace search;
    const Trials trials(scenario, goal, options.max_frames);
    const auto first = std::make_shared<const Candidate>(trials.first());
    const bool is_greedy = options.method == SearchMethod::greedy;
    const std::unique_ptr<Strategy> strategy =
        is_greedy ? make_greedy(first) : make_population(first, options.evaluations);
    SearchResult result{.initial = first->ending.value};
    result.evaluations = Search(trials, *strategy, options, progress).run();

    Candidate best = strategy->best();
    if (!is_greedy) Trials::trim(best);
    // What is reported comes from playing the finished route from its start, and owes nothing to a snapshot.
    best = trials.replay(std::move(best.route));
    if (!(best.ending.score < first->ending.score)) best = *first;
    if (!best.ending.score.is_feasible()) return result;
    result.best = best.ending.value;
    result.frames = best.ending.frame;
    result.plan = trials.notation().plan_of(best.route);
    return result;
}

}  // namespace pmsim
