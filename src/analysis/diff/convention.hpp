#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "analysis/diff/diff.hpp"

namespace pmsim {

/// Reads "x,-z,y". Throws an `Error` unless it has each axis once.
std::array<Convention::Axis, 3> parse_axes(std::string_view text);

/// The trace with its positions and velocities in pmsim's units and along its axes. Its position is still that of the
/// feet if it was.
TraceSource in_our_terms(TraceSource trace, const Convention& convention);

/// A trace of pmsim's, with the position of the feet in place of the origin.
TraceSource at_feet(TraceSource trace, const EngineInfo& engine);

/// Whether `in_our_terms` multiplies the column.
bool is_scaled_column(std::string_view name);

}  // namespace pmsim
