#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "search/optimize/strategy.hpp"

namespace pmsim::search {
namespace {

constexpr std::size_t first_walkers = 4;
/// A cull comes after each sixth of the search, and a walker remembers a thousandth of it.
constexpr std::uint64_t cull_fraction = 6;
constexpr std::uint64_t memory_fraction = 1000;
constexpr std::uint64_t least_lead = 16;

using Rank = std::tuple<Score, double, std::size_t>;

Rank rank_of(const Candidate& candidate) {
    return {candidate.ending.score, candidate.ending.tiebreak, candidate.clutter};
}

/// Late acceptance: it also takes a step down, if that is better than where it stood a while ago.
/// Unlike annealing it only compares, so it needs no temperature to suit the objective's units.
class Walker {
public:
    Walker(CandidatePointer first, std::size_t memory) : now_(std::move(first)), past_(memory, rank_of(*now_)) {}

    [[nodiscard]] const CandidatePointer& now() const { return now_; }

    void consider(const CandidatePointer& step) {
        Rank& earlier = past_[steps_++ % past_.size()];
        const Rank rank = rank_of(*step);
        const bool loses_footing = now_->ending.score.is_feasible() && !step->ending.score.is_feasible();
        if (rank <= rank_of(*now_) || (rank < earlier && !loses_footing)) now_ = step;
        earlier = std::min(earlier, rank_of(*now_));
    }

private:
    CandidatePointer now_;
    std::vector<Rank> past_;
    std::size_t steps_ = 0;
};

/// Walkers set out side by side, and the worse half is dropped at intervals until one is left. The last few
/// evaluations go to making the best sketch plainer.
class Population final : public Strategy {
public:
    Population(CandidatePointer first, std::uint64_t evaluations)
        : best_(std::move(first)),
          evaluations_(evaluations),
          walkers_(first_walkers, Walker(best_, std::clamp<std::uint64_t>(evaluations / memory_fraction, 1, 10'000))),
          living_(first_walkers),
          next_cull_(evaluations / cull_fraction) {
        std::iota(living_.begin(), living_.end(), 0);
    }

    /// A longer lead feeds more cores but acts on older news, which a longer search can better afford.
    [[nodiscard]] std::size_t lead() const override {
        return std::clamp<std::uint64_t>(evaluations_ / 1000, least_lead, 1024);
    }
    [[nodiscard]] const Candidate& best() const override { return *best_; }

    [[nodiscard]] Assignment assign(std::uint64_t evaluation) override {
        if (evaluation >= evaluations_ - evaluations_ / 32 && best_->ending.score.is_feasible())
            return {best_, 0, Freedom::only_simplify};
        if (evaluation >= next_cull_ && living_.size() > 1) cull();
        const std::size_t walker = living_[evaluation % living_.size()];
        return {walkers_[walker].now(), walker};
    }

    bool report(const Assignment& assignment, const CandidatePointer& result) override {
        walkers_[assignment.walker].consider(result);
        if (std::tie(result->ending.score, result->clutter) < std::tie(best_->ending.score, best_->clutter))
            best_ = result;
        // More of the same may gain more; and if the walker had moved on meanwhile, the gain would else be lost.
        return result->ending.score < assignment.parent->ending.score;
    }

private:
    void cull() {
        std::ranges::sort(living_, {}, [&](std::size_t i) { return std::pair(rank_of(*walkers_[i].now()), i); });
        living_.resize(living_.size() / 2);
        next_cull_ += evaluations_ / cull_fraction;
    }

    CandidatePointer best_;
    std::uint64_t evaluations_;
    std::vector<Walker> walkers_;
    std::vector<std::size_t> living_;
    std::uint64_t next_cull_;
};

}  // namespace

std::unique_ptr<Strategy> make_population(CandidatePointer first, std::uint64_t evaluations) {
    return std::make_unique<Population>(std::move(first), evaluations);
}

}  // namespace pmsim::search
