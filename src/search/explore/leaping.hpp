#pragma once

#include <optional>

#include "search/explore/outing.hpp"

// Random moves seldom make a hard jump, since so much must be right at once. These look for a floor and aim at it.
namespace pmsim::search {

/// Feels about for a floor, within a jump of the scout, that nobody has stood on. Gives the place of the feet there.
std::optional<Vec3d> find_prospect(const Course& course, Scout& scout, const Archive& archive, Dice& dice);

/// Runs up and jumps for that place, in one of many ways.
void leap_at(const Course& course, Outing& outing, const Vec3d& feet, Dice& dice);

}  // namespace pmsim::search
