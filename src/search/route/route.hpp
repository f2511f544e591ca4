#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "search/explore/course.hpp"

namespace pmsim {

struct RouteResult {
    bool is_found = false;
    /// The route, or else the closest attempt. It begins with the scenario's own input, and is of the same kind.
    std::shared_ptr<const InputPlan> plan;
    /// The row at which the goal first holds, or comes nearest to. The plan may go on past it.
    Frame last_row;
    bool is_own_input = false;      ///< The search added nothing to the scenario's.
    bool could_begin = true;        ///< The player came through the scenario's own input.
    std::uint64_t first_frame = 0;  ///< Where that ends.
    std::optional<double> miss;     ///< In the goal's own units, if it has such a measure.
    std::uint64_t frames = 0;       ///< Simulated by the search.
};

/// Told the frames simulated and the best time so far. Returning false ends the search early.
using RouteProgress = std::function<bool(std::uint64_t frames, std::optional<double> best)>;

/// Looks for the input that makes `goal` hold soonest. The result depends on the options but not on `jobs`.
RouteResult find_route(const Scenario& scenario, const Expression& goal, const ExploreOptions& options,
                       const RouteProgress& progress = {});

}  // namespace pmsim
