#include "search/goal/judge.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace pmsim::search {

Judge::Judge(const Goal& goal, const Scenario& scenario, const std::optional<Hands>& hands)
    : objective_(goal.objective), cost_per_unit_(goal.maximizes ? -1 : 1), hands_(hands) {
    const auto add_milestones = [&](const Expression& expression) {
        for (Gauge& gauge : milestones_in(expression, scenario)) milestones_.push_back({std::move(gauge)});
    };
    add_milestones(goal.objective);
    if (goal.avoid) avoid_.emplace(*goal.avoid);
    if (!goal.where) return;
    add_milestones(*goal.where);
    where_.emplace(*goal.where);
    where_gauge_.emplace(tokens_of(*goal.where), scenario);
}

void Judge::observe(Run& run, bool is_open_to_edits) {
    const Frame& row = run.frame();
    objective_.observe(row);
    if (hands_) hands_->observe(row, is_open_to_edits);
    if (where_) where_->observe(row);
    if (avoid_) {
        avoid_->observe(row);
        has_met_avoided_ |= avoid_->holds(row);
    }
    if (where_gauge_) where_gauge_->observe(row);
    for (auto& [gauge, closest] : milestones_) {
        if (closest <= 0) continue;
        gauge.observe(row);
        closest = std::min(closest, gauge.distance(run));
    }
}

Score Judge::score(Run& run, bool measures_shortfall) {
    const bool is_met = !has_failed() && (!where_ || where_->holds(run.frame()));
    if (!is_met && !measures_shortfall) return {};
    const std::optional<double> value = objective_.number(run.frame());
    if (is_met && value) return {0, cost_per_unit_ * *value};
    // Worse than any distance, so that the search does not buy one with it.
    constexpr double of_a_fault = 1e6;
    double shortfall = 1 + (hands_ ? of_a_fault * static_cast<double>(hands_->faults()) : 0);
    if (where_gauge_) shortfall += std::max(where_gauge_->distance(run), 0.0);
    for (const Milestone& milestone : milestones_) shortfall += std::max(milestone.closest, 0.0);
    return {shortfall};
}

std::optional<double> Judge::miss(Run& run) {
    if (is_out_of_style() || !where_ || where_->holds(run.frame())) return std::nullopt;
    return where_gauge_->miss(run);
}

double Judge::tiebreak(Run& run) {
    const auto if_finite = [](double distance) { return std::isfinite(distance) ? distance : 0; };
    double sum = where_gauge_ ? if_finite(where_gauge_->distance(run)) : 0;
    for (const Milestone& milestone : milestones_) sum += if_finite(milestone.closest);
    return sum;
}

}  // namespace pmsim::search
