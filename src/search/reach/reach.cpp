#include "search/reach/reach.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"

#include "search/explore/explorer.hpp"
#include "search/reach/place_survey.hpp"
#include "sweep/threads/workers.hpp"

namespace pmsim::search {
namespace {

constexpr std::size_t most_bytes_of_states = std::size_t{700} << 20;

/// The escapes in each cube of a coarse grid. Where a jump set out is much a matter of chance, so the places of one
/// leak may lie some way apart.
using EscapeGrid = std::map<GridCell, std::vector<const PlaceSurvey::Escape*>>;

/// Takes the first cube out of `left`, and all that it is joined to by a face, an edge or a corner.
Leak take_leak(EscapeGrid& left) {
    const PlaceSurvey::Escape& first = *left.begin()->second.front();
    Leak leak{0, {first.last_stood, first.last_stood}, first.last_stood, first.proof};
    std::vector<EscapeGrid::node_type> open;
    for (open.push_back(left.extract(left.begin())); !open.empty();) {
        const EscapeGrid::node_type cube = std::move(open.back());
        open.pop_back();
        for (const PlaceSurvey::Escape* escape : cube.mapped()) {
            ++leak.places;
            leak.bounds = joined(leak.bounds, {escape->last_stood, escape->last_stood});
            if (escape->proof.time >= leak.proof.time) continue;
            leak.last_stood = escape->last_stood;
            leak.proof = escape->proof;
        }
        const auto [x, y, z] = cube.key();
        for (int i = 0; i < 27; ++i) {
            if (auto next = left.extract({x + i % 3 - 1, y + i / 3 % 3 - 1, z + i / 9 - 1}))
                open.push_back(std::move(next));
        }
    }
    return leak;
}

std::vector<Leak> joined_leaks(const PlaceSurvey& survey, double cube_size) {
    EscapeGrid left;
    for (const auto& [cell, escape] : survey.escapes())
        left[GridCell::at(widen(escape.last_stood), cube_size)].push_back(&escape);
    std::vector<Leak> leaks;
    while (!left.empty()) leaks.push_back(take_leak(left));
    std::ranges::stable_sort(leaks, {}, [](const Leak& leak) { return leak.proof.time; });
    return leaks;
}

std::vector<ReachedPlace> sorted_places(const PlaceSurvey& survey) {
    std::vector<ReachedPlace> places(survey.places().begin(), survey.places().end());
    std::map<GridCell, PlaceSurvey::Escape> unplaced = survey.escapes();
    for (ReachedPlace& place : places) {
        if (unplaced.erase(survey.cell_of(place.origin)) > 0) place.kind = ReachedPlace::Kind::leak;
    }
    // A player who falls from the start has stood nowhere, and one who falls from a jumpbug only for an instant.
    for (const auto& [cell, escape] : unplaced)
        places.push_back({escape.last_stood, ReachedPlace::Kind::leak, escape.time_stood});
    std::ranges::sort(places, {}, [](const ReachedPlace& place) {
        return std::tuple(place.origin.x, place.origin.y, place.origin.z);
    });
    return places;
}

void explore_all(const Course& course, PlaceSurvey& survey, Budget& budget, std::uint64_t seed, ReachResult& result) {
    const Opening opening = play_opening(course, survey);
    result.could_begin = opening.fate != Fate::ended;
    result.first_frame = opening.frame;
    // Input that leaves the world has shown a leak by itself.
    result.has_moved = opening.fate == Fate::fallen;
    if (opening.fate != Fate::going) return;
    survey.forget_motion();
    Team team(course);
    Explorer explorer(course, team, survey, budget, seed, most_bytes_of_states);
    explorer.add(opening.state);
    // An escape, with its proof, takes about four times the memory of a place.
    const auto is_past_limit = [&] { return survey.places().size() + 4 * survey.escapes().size() > limits::places; };
    explorer.explore(budget.part_of_rest(0.75), is_past_limit);
    const std::size_t early_places = survey.places().size();
    explorer.explore(budget.left(), is_past_limit);
    result.has_moved = survey.has_seen_motion();
    result.late_places = survey.places().size() - early_places;
    if (is_past_limit()) {
        throw Error(
            fmt::format("past the limit of {} places, with each that leaks counted as five; expected a larger --cell, "
                        "a smaller --budget or an --avoid",
                        limits::places));
    }
}

}  // namespace
}  // namespace pmsim::search

namespace pmsim {

ReachResult find_reach(Scenario scenario, double cell_size, const ExploreOptions& options,
                       const ReachProgress& progress) {
    using namespace search;
    scenario.wants_details = true;
    ReachResult result{.course = std::make_shared<const Course>(std::move(scenario), options, std::nullopt)};
    PlaceSurvey survey(*result.course, cell_size);
    Budget budget(options.budget,
                  [&](std::uint64_t frames) { return !progress || progress(frames, survey.places().size()); });
    Workers(options.jobs, most_tasks).run([&] { explore_all(*result.course, survey, budget, options.seed, result); });

    result.frames = budget.spent();
    result.places = sorted_places(survey);
    result.leaks = joined_leaks(survey, std::max(cell_size, widen(result.course->in_lengths(128))));
    result.names = survey.names().results();
    return result;
}

}  // namespace pmsim
