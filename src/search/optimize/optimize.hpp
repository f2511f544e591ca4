#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pmsim/core/cell.hpp"
#include "pmsim/sim/scenario.hpp"

#include "search/goal/goal.hpp"
#include "search/goal/hands.hpp"

namespace pmsim {

enum class SearchMethod : std::uint8_t {
    population,  ///< Several sketches under late acceptance, of any length.
    greedy,      ///< A hill climb on one thread, with the total length fixed.
};

inline constexpr std::array<std::string_view, 2> search_method_names{"population", "greedy"};

/// Lines of a script's file, or a scenario's top-level segments, counted from 1. Both ends belong to it.
struct LineRange {
    std::uint64_t first = 1;
    std::uint64_t last = UINT64_MAX;

    [[nodiscard]] bool holds(std::uint64_t line) const { return line >= first && line <= last; }
};

struct SearchOptions {
    SearchMethod method = SearchMethod::population;
    std::uint64_t seed = 1;
    std::uint64_t evaluations = 20'000;
    std::uint64_t max_frames = 0;  ///< 0 is twice the input's frames and 1,000 more.
    std::uint64_t jobs = 0;        ///< 0 is every core.
    Style style = Style::perfect;
    std::optional<LineRange> lines;  ///< The only ones to edit.
    bool is_in_style = false;        ///< The input is known to keep to it, and so need not be recast.
};

/// The attempt that came nearest to a goal that none met.
struct ClosestMiss {
    std::optional<double> amount;  ///< In the constraint's own units, if it has such a measure.
    std::uint64_t frame = 0;
    Vec3 origin;
    bool is_out_of_style = false;
};

struct SearchResult {
    Cell initial;  ///< The objective for the input as given, whether or not that meets the constraint.
    Cell best;     ///< Empty while no input has both met the constraint and given the objective a value.
    std::uint64_t evaluations = 0;
    std::uint64_t frames = 0;               ///< Of the best run.
    std::uint64_t frames_simulated = 0;     ///< By the evaluations, and by the replays that go with them.
    std::shared_ptr<const InputPlan> plan;  ///< Of the same kind as the scenario's. Null if `best` is empty.
    std::optional<ClosestMiss> miss;        ///< Set if `plan` is null.
    std::vector<std::string> warnings;
};

/// Called before the first evaluation and after each, one call at a time. Returning false ends the search early.
using SearchProgress = std::function<bool(std::uint64_t evaluations, const Cell& best)>;

/// Looks for better segments, or a better script. The result depends on the options but not on `jobs`, and is no worse
/// than an input that meets the constraint. Throws an `Error` if the input is of another kind or cannot be played.
SearchResult optimize(Scenario scenario, const Goal& goal, const SearchOptions& options,
                      const SearchProgress& progress = {});

}  // namespace pmsim
