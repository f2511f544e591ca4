#pragma once

#include "pmsim/core/columns.hpp"

#include "engines/cryengine/move.hpp"

namespace pmsim::cryengine {

Columns own_columns();

/// Writes the row of a finished move.
void describe(const Move& move, Frame& frame);

}  // namespace pmsim::cryengine
