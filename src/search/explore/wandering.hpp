#pragma once

#include "search/explore/outing.hpp"

namespace pmsim::search {

/// Plays a few random moves.
void wander(const Course& course, Outing& outing, Dice& dice);

}  // namespace pmsim::search
