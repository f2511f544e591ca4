#pragma once

#include <compare>
#include <limits>

#include "search/goal/gauge.hpp"
#include "search/goal/goal.hpp"
#include "search/goal/hands.hpp"

namespace pmsim::search {

/// Lower is better.
struct Score {
    /// How far the run is from meeting the constraint and giving the objective a value. Exactly 0 when it does both.
    double shortfall = std::numeric_limits<double>::infinity();
    double cost = 0;

    [[nodiscard]] bool is_feasible() const { return shortfall == 0; }
    auto operator<=>(const Score&) const = default;
};

/// Follows a run, and says how good it would be if it ended now. A copy goes on as the original would.
class Judge {
public:
    /// With `hands`, a run in which they find a fault does not meet the goal.
    Judge(const Goal& goal, const Scenario& scenario, const std::optional<Hands>& hands = {});

    /// `is_open_to_edits` is whether the search could change the frame, and so answers for its style.
    void observe(Run& run, bool is_open_to_edits = true);
    [[nodiscard]] bool is_out_of_style() const { return hands_ && hands_->faults() > 0; }
    /// No ending from here on can meet the goal.
    [[nodiscard]] bool has_failed() const { return is_out_of_style() || has_met_avoided_; }
    /// How far the constraint is from holding, in its own units. Nothing if it has no such measure.
    [[nodiscard]] std::optional<double> miss(Run& run);

    /// Without `measures_shortfall` it is infinite for any miss, which saves the work.
    [[nodiscard]] Score score(Run& run, bool measures_shortfall);
    /// Lower is better. A time counts whole frames, so this tells which of two equal runs is nearer to saving another.
    [[nodiscard]] double tiebreak(Run& run);
    [[nodiscard]] Cell value(const Frame& row) { return objective_.cell(row); }

private:
    struct Milestone {
        Gauge gauge;
        double closest = std::numeric_limits<double>::infinity();  ///< It is no longer followed once this reaches 0.
    };

    Evaluator objective_;
    double cost_per_unit_;
    std::optional<Evaluator> where_;
    std::optional<Gauge> where_gauge_;
    std::vector<Milestone> milestones_;
    std::optional<Hands> hands_;
    std::optional<Evaluator> avoid_;
    bool has_met_avoided_ = false;
};

}  // namespace pmsim::search
