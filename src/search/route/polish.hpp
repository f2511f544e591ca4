#pragma once

#include "search/explore/budget.hpp"
#include "search/explore/course.hpp"

namespace pmsim::search {

/// Spends what is left of the budget on `optimize`'s edits of a route. `route` is the course's scenario followed by
/// some legs, and takes `frames`. What comes back is no slower.
Scenario polished(const Course& course, Scenario route, std::uint64_t frames, const ExploreOptions& options,
                  Budget& budget);

}  // namespace pmsim::search
