#pragma once

#include <optional>

#include "search/optimize/optimize.hpp"
#include "search/optimize/trial.hpp"

namespace pmsim::search {

struct Division {
    Sketch head;
    Sketch tail;                  ///< It cannot change the objective.
    bool bears_on_where = false;  ///< The tail must still be played, to see whether the constraint is met.
};

/// An objective made only of `first`, `nth` and `start` is settled part of the way through a run. This divides the
/// scenario's input, which has been played, at that frame. None if it is of another kind or is never settled, or if the
/// tail may have to change to meet the constraint.
std::optional<Division> divide_where_settled(const Scenario& scenario, const Goal& goal, const Candidate& played);

}  // namespace pmsim::search
