#pragma once

#include "pmsim/core/columns.hpp"

#include "engines/idtech4/move.hpp"

namespace pmsim::idtech4 {

Columns own_columns();

/// Fills `Frame::own` for those columns. `body` is the turn of the model's yaw.
void write_own_columns(const Player& player, const Directions& directions, const Turn& body, Frame& frame);

}  // namespace pmsim::idtech4
