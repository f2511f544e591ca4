#include "pmsim/expr/lookback.hpp"

#include <algorithm>
#include <utility>

#include "expr/program.hpp"

namespace pmsim {

Lookback::Lookback(std::span<const Expression> expressions) {
    Calls calls;
    for (const Expression& expression : expressions) {
        const std::vector<expr::Aggregate>& aggregates = expression.program_->aggregates;
        std::vector<bool> is_needed(aggregates.size());
        for (std::size_t i = 0; i < aggregates.size(); ++i) {
            if (!calls.by_source.try_emplace(aggregates[i].source, Place{followers_.size(), i}).second) continue;
            for (std::size_t used = aggregates[i].first_needed; used <= i; ++used) is_needed[used] = true;
        }
        const std::size_t earlier = calls.followed.size();
        for (std::size_t i = 0; i < aggregates.size(); ++i) {
            if (is_needed[i]) calls.followed.push_back({followers_.size(), i});
        }
        if (calls.followed.size() > earlier) followers_.emplace_back(expression);
    }
    if (!followers_.empty()) calls_ = std::make_shared<const Calls>(std::move(calls));
}

void Lookback::tally(const Frame& row) {
    for (const Place& place : calls_->followed) followers_[place.follower].tally(place.tally, row);
}

bool Lookback::covers(const Lookback& other) const {
    const auto is_followed = [&](const auto& call) { return calls_ && calls_->by_source.contains(call.first); };
    return !other.calls_ || std::ranges::all_of(other.calls_->by_source, is_followed);
}

Evaluator Lookback::caught_up(const Expression& expression) const {
    Evaluator evaluator(expression);
    for (std::size_t i = 0; i < evaluator.tallies_.size(); ++i) {
        const Place& place = calls_->by_source.at(expression.program_->aggregates[i].source);
        evaluator.tallies_[i] = followers_[place.follower].tallies_[place.tally];
    }
    return evaluator;
}

}  // namespace pmsim
