#include "sweep/solve/solve.hpp"

#include <algorithm>
#include <array>
#include <exception>
#include <utility>

#include "sweep/solve/coverage.hpp"
#include "sweep/solve/lattice.hpp"
#include "sweep/threads/in_order.hpp"

namespace pmsim {
namespace {

/// No more samples are added after this many runs.
constexpr std::size_t most_solving_runs = 100'000;

/// `compute(begin, end)` gives those items' results, and `take` is handed each in order. A failure waits its turn too,
/// so the thread count does not choose which.
template <class Compute, class Take>
void map_in_order(std::uint64_t count, Workers& workers, Compute compute, Take take, std::uint64_t grain = 1) {
    const auto work = [&](std::uint64_t begin, std::uint64_t end) -> Delivery {
        try {
            return [&take, begin, results = compute(begin, end)] {
                for (std::size_t i = 0; i < results.size(); ++i) take(begin + i, results[i]);
            };
        } catch (...) {
            return [failure = std::current_exception()] { std::rethrow_exception(failure); };
        }
    };
    work_in_order(count, workers, work, grain);
}

/// Those that are nearer to each other than `slack` become one.
std::vector<Interval> joined_intervals(std::vector<Interval> parts, double slack) {
    std::ranges::sort(parts, {}, &Interval::from);
    std::vector<Interval> joined;
    for (const Interval& part : parts) {
        if (joined.empty() || part.from - joined.back().to > slack) joined.push_back(part);
        joined.back().to = std::max(joined.back().to, part.to);
    }
    return joined;
}

class Solver {
public:
    Solver(const SolveRange& range, const Question& question, std::uint64_t jobs, const SolveProgress& progress)
        : lattice_(range), question_(question), progress_(progress), workers_(jobs, lattice_.samples()) {}

    Solution with_even_samples() {
        // There may be a billion, so of those in a row that agree only the first and the last are kept.
        const auto keep = [&](const Verdict& verdict) {
            const std::size_t count = verdicts_.size();
            if (count > 1 && verdicts_[count - 1].holds == verdict.holds && verdicts_[count - 2].holds == verdict.holds)
                verdicts_.pop_back();
            verdicts_.push_back(verdict);
        };
        try_each(lattice_.samples(), [&](std::uint64_t i) { return lattice_.sample(i); }, keep);
        bisect_edges();
        return {intervals()};
    }

    Solution until_settled() {
        for (std::vector<double> values = lattice_.first_samples();;) {
            std::vector<Verdict> found;
            try_each(
                values.size(), [&](std::uint64_t i) { return values[i]; },
                [&](const Verdict& verdict) { found.push_back(verdict); });
            take(found);
            bisect_edges();

            Coverage coverage(verdicts_, lattice_);
            if (!coverage.too_wide.empty() && verdicts_.size() < most_solving_runs) {
                values = next_samples(std::move(coverage.too_wide));
                continue;
            }
            coverage.too_fine.insert(coverage.too_fine.end(), coverage.too_wide.begin(), coverage.too_wide.end());
            return {intervals(), joined_intervals(std::move(coverage.too_fine), 2 * lattice_.spacing())};
        }
    }

private:
    template <class ValueAt, class Keep>
    void try_each(std::uint64_t count, ValueAt value_at, Keep keep) {
        const auto judge = [&](std::uint64_t begin, std::uint64_t end) {
            std::vector<double> values;
            for (std::uint64_t index = begin; index < end; ++index) values.push_back(value_at(index));
            std::vector<Verdict> verdicts;
            for (const bool holds : question_.holds_at(values)) verdicts.push_back({values[verdicts.size()], holds});
            return verdicts;
        };
        const auto deliver = [&](std::uint64_t index, const Verdict& verdict) {
            keep(verdict);
            if (progress_) progress_(false, index + 1, count);
        };
        map_in_order(count, workers_, judge, deliver, question_.best_together);
    }

    /// The widest spaces come first, so that one stretch of chaos does not use up the runs that the rest needs.
    [[nodiscard]] std::vector<double> next_samples(std::vector<Interval> spaces) const {
        // A sample may show two more edges, and each takes several runs to bisect.
        const std::size_t affordable = std::max<std::size_t>((most_solving_runs - verdicts_.size()) / 8, 256);
        std::ranges::stable_sort(spaces, std::greater{}, [](const Interval& space) { return space.to - space.from; });
        spaces.resize(std::min(spaces.size(), affordable));
        std::vector<double> values;
        values.reserve(spaces.size());
        for (const Interval& space : spaces) values.push_back(lattice_.sample_between(space.from, space.to).value());
        std::ranges::sort(values);
        return values;
    }

    void bisect_edges() {
        std::vector<std::size_t> edges;
        for (std::size_t i = 0; i + 1 < verdicts_.size(); ++i) {
            if (verdicts_[i].holds == verdicts_[i + 1].holds) continue;
            if (lattice_.closer_to_edge(verdicts_[i].value, verdicts_[i + 1].value)) edges.push_back(i);
        }
        const auto bisect = [&](std::uint64_t begin, std::uint64_t end) {
            std::vector<std::vector<Verdict>> tried;
            for (std::uint64_t i = begin; i < end; ++i)
                tried.push_back(close_in(verdicts_[edges[i]], verdicts_[edges[i] + 1]));
            return tried;
        };
        std::vector<Verdict> found;
        map_in_order(edges.size(), workers_, bisect, [&](std::uint64_t index, const std::vector<Verdict>& tried) {
            found.insert(found.end(), tried.begin(), tried.end());
            if (progress_) progress_(true, index + 1, edges.size());
        });
        take(found);
    }

    /// Returns what it tried on the way to the edge between the two, in order.
    [[nodiscard]] std::vector<Verdict> close_in(Verdict low, Verdict high) const {
        std::vector<Verdict> tried;
        while (const std::optional<double> middle = lattice_.closer_to_edge(low.value, high.value)) {
            tried.push_back({*middle, question_.holds_at(std::array{*middle}).front()});
            (tried.back().holds == low.holds ? low : high) = tried.back();
        }
        std::ranges::sort(tried, {}, &Verdict::value);
        return tried;
    }

    /// `found` is in order.
    void take(const std::vector<Verdict>& found) {
        const auto first = verdicts_.insert(verdicts_.end(), found.begin(), found.end());
        std::ranges::inplace_merge(verdicts_, first, {}, &Verdict::value);
    }

    [[nodiscard]] std::vector<Interval> intervals() const {
        std::vector<Interval> found;
        bool held = false;
        for (const auto& [value, holds] : verdicts_) {
            if (holds && !held) found.push_back({value, value});
            if (holds) found.back().to = value;
            held = holds;
        }
        return found;
    }

    Lattice lattice_;
    const Question& question_;
    const SolveProgress& progress_;
    Workers workers_;
    std::vector<Verdict> verdicts_;  ///< In order.
};

}  // namespace

Question one_by_one(std::function<bool(double)> holds) {
    return {[holds = std::move(holds)](std::span<const double> values) {
        std::vector<bool> answers;
        for (const double value : values) answers.push_back(holds(value));
        return answers;
    }};
}

Solution solve(const SolveRange& range, const Question& question, std::uint64_t jobs, const SolveProgress& progress) {
    Solver solver(range, question, jobs, progress);
    return range.samples ? solver.with_even_samples() : solver.until_settled();
}

}  // namespace pmsim
