#include "search/route/polish.hpp"

#include <algorithm>

#include "pmsim/core/error.hpp"

#include "search/optimize/optimize.hpp"

namespace pmsim::search {

Scenario polished(const Course& course, Scenario route, std::uint64_t frames, const ExploreOptions& options,
                  Budget& budget) {
    // Besides its evaluations, `optimize` plays the whole run up to this many times.
    constexpr std::uint64_t replays = 64;
    const Goal goal{
        .objective = compile_for(route, "time"),
        .maximizes = false,
        .where = course.goal,
        .avoid = compile_for(route, course.avoid ? "health <= 0 or (" + course.avoid->text() + ")" : "health <= 0")};
    SearchOptions search{.seed = options.seed,
                         .max_frames = frames + frames / 8 + 8,
                         .jobs = options.jobs,
                         .style = options.style,
                         .lines = LineRange{.first = course.own_lines() + 1},
                         .is_in_style = true};
    // An evaluation mostly costs far less than it might, so there are frames left for more.
    for (; budget.left() / (search.max_frames + 1) > 2 * replays; ++search.seed) {
        search.evaluations = std::min(budget.left() / (search.max_frames + 1) - replays, limits::combinations);
        try {
            const SearchResult result =
                optimize(route, goal, search, [&](std::uint64_t /*done*/, const Cell& /*best*/) {
                    budget.spend(0);
                    return budget.left() > 0;
                });
            if (result.plan) route.input = result.plan;
            budget.spend(result.frames_simulated);
        } catch (const Error&) {
            break;  // There is input that `optimize` refuses, and the route is good without it.
        }
    }
    return route;
}

}  // namespace pmsim::search
