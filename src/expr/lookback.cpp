#include "expr/lookback.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <utility>

#include "core/transfer.hpp"
#include "expr/program.hpp"
#include "expr/ranking.hpp"

namespace pmsim::expr {

struct TallyPlace {
    std::size_t follower;
    std::size_t tally;
};

struct CountedSubject {
    TallyPlace example;
    std::size_t ranking = 0;
    std::vector<double> limits;  ///< Sorted, each once.
};

namespace {

double ranked_count(const CountedSubject& subject, const std::vector<std::uint64_t>& counts, const Limit& limit) {
    const auto before = [&](std::size_t slot) { return static_cast<double>(count_before_slot(counts, slot)); };
    const std::size_t slot = slot_of(subject.limits, limit.number);
    const double below = before(slot);
    const double up_to = before(slot + 1);
    const double all = before(counts.size());
    if (all == 0) return no_value;
    return below * limit.relation(-1, 0) + (up_to - below) * limit.relation(0, 0) +
           (all - up_to) * limit.relation(1, 0);
}

}  // namespace
}  // namespace pmsim::expr

namespace pmsim {

using expr::CountedSubject;
using expr::TallyPlace;

struct Lookback::Calls {
    std::vector<Expression> asked;        ///< All that it was made for.
    std::vector<Expression> expressions;  ///< One for each follower.
    std::map<std::string, TallyPlace> by_source;
    std::vector<TallyPlace> followed;  ///< One that another uses comes before it.
    std::map<std::string, CountedSubject> subjects;

    /// Returns whether any of them needs a follower of its own, which will be number `follower`.
    bool add(std::span<const expr::Aggregate> aggregates, std::size_t follower) {
        const std::size_t known = by_source.size() + subjects.size();
        std::vector<bool> is_needed(aggregates.size());
        for (std::size_t i = 0; i < aggregates.size(); ++i) {
            const expr::Aggregate& call = aggregates[i];
            if (call.limit) {
                const auto entry =
                    subjects.try_emplace(call.limit->subject, CountedSubject{{follower, i}, subjects.size()});
                entry.first->second.limits.push_back(call.limit->number);
            } else if (by_source.try_emplace(call.source, TallyPlace{follower, i}).second) {
                for (std::size_t used = call.first_needed; used <= i; ++used) is_needed[used] = true;
            }
        }
        for (std::size_t i = 0; i < aggregates.size(); ++i) {
            if (is_needed[i]) followed.push_back({follower, i});
        }
        return by_source.size() + subjects.size() > known;
    }
};

Lookback::Lookback(std::span<const Expression> expressions) {
    Calls calls{{expressions.begin(), expressions.end()}};
    for (const Expression& expression : expressions) {
        if (calls.add(expression.program_->aggregates, calls.expressions.size()))
            calls.expressions.push_back(expression);
    }
    for (auto& [text, subject] : calls.subjects) {
        std::ranges::sort(subject.limits);
        subject.limits.erase(std::unique(subject.limits.begin(), subject.limits.end()), subject.limits.end());
    }
    if (!calls.expressions.empty()) calls_ = std::make_shared<const Calls>(std::move(calls));
    start_afresh();
}

void Lookback::start_afresh() {
    followers_.clear();
    rankings_.clear();
    frames_ = 0;
    if (!calls_) return;
    for (const Expression& expression : calls_->expressions) followers_.emplace_back(expression);
    rankings_.resize(calls_->subjects.size());
    for (const auto& [text, subject] : calls_->subjects)
        rankings_[subject.ranking].resize(expr::slots_for(subject.limits));
}

void Lookback::transfer(Transfer& state) {
    const Calls* own = calls_.get();
    state(calls_);
    if (calls_.get() != own) start_afresh();
    if (!calls_) return;
    state.items(std::span(followers_));
    for (std::vector<std::uint64_t>& counts : rankings_) state.items(std::span(counts));
    state(frames_);
}

void Lookback::tally(const Frame& row) {
    for (const TallyPlace& place : calls_->followed) followers_[place.follower].tally(place.tally, row);
    if (row.number == 0) return;
    ++frames_;
    for (const auto& [text, subject] : calls_->subjects) {
        const double value = followers_[subject.example.follower].subject(subject.example.tally, row);
        if (!std::isnan(value)) expr::count_in_slot(rankings_[subject.ranking], expr::slot_of(subject.limits, value));
    }
}

bool Lookback::covers(const Lookback& other) const {
    if (!other.calls_ || !calls_) return !other.calls_;
    const auto is_followed = [&](const auto& call) { return calls_->by_source.contains(call.first); };
    const auto is_ranked = [&](const auto& subject) {
        const auto own = calls_->subjects.find(subject.first);
        return own != calls_->subjects.end() && std::ranges::includes(own->second.limits, subject.second.limits);
    };
    return std::ranges::all_of(other.calls_->by_source, is_followed) &&
           std::ranges::all_of(other.calls_->subjects, is_ranked);
}

Lookback Lookback::joined_with(const Lookback& other) const {
    std::vector<Expression> asked;
    for (const Calls* calls : {calls_.get(), other.calls_.get()}) {
        if (calls != nullptr) asked.insert(asked.end(), calls->asked.begin(), calls->asked.end());
    }
    return Lookback(asked);
}

Evaluator Lookback::caught_up(const Expression& expression) const {
    Evaluator evaluator(expression);
    for (std::size_t i = 0; i < evaluator.tallies_.size(); ++i) {
        const expr::Aggregate& call = expression.program_->aggregates[i];
        if (!call.limit) {
            const TallyPlace& place = calls_->by_source.at(call.source);
            evaluator.tallies_[i] = followers_[place.follower].tallies_[place.tally];
        } else if (frames_ > 0) {
            const CountedSubject& subject = calls_->subjects.at(call.limit->subject);
            evaluator.tallies_[i] = {.number = expr::ranked_count(subject, rankings_[subject.ranking], *call.limit),
                                     .rows = frames_};
        }
    }
    return evaluator;
}

}  // namespace pmsim
