#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "search/explore/course.hpp"
#include "search/reach/name_survey.hpp"
#include "search/reach/places.hpp"
#include "search/reach/proof.hpp"

namespace pmsim {

namespace limits {
inline constexpr std::size_t places = 4'000'000;
}

/// Neighbouring places from which the player got out of the world.
struct Leak {
    std::size_t places = 0;
    Box bounds;           ///< Of their origins.
    Vec3 last_stood;      ///< In the proof.
    search::Proof proof;  ///< The earliest. It ends outside.
};

struct ReachResult {
    std::shared_ptr<const search::Course> course;  ///< It turns a proof into input, and keeps the places' names alive.
    std::vector<ReachedPlace> places;              ///< In order of x, y and z.
    std::vector<ReachedName> names;                ///< In order of name.
    std::vector<Leak> leaks;                       ///< The earliest first.
    std::uint64_t frames = 0;                      ///< Simulated by the search.
    std::size_t late_places = 0;                   ///< Those found in the last quarter of the budget.
    bool could_begin = true;        ///< The scenario's own input left the player alive and the run going.
    std::uint64_t first_frame = 0;  ///< Where that ends.
    bool has_moved = false;         ///< Since then.
};

/// Told the frames simulated and the places found. Returning false ends the search early.
using ReachProgress = std::function<bool(std::uint64_t frames, std::size_t places)>;

/// Finds where the player can get. `cell_size` is in the engine's lengths. The result depends on the options but not on
/// `jobs`. Throws an `Error` past the limit on places.
ReachResult find_reach(Scenario scenario, double cell_size, const ExploreOptions& options,
                       const ReachProgress& progress = {});

}  // namespace pmsim
