#pragma once

#include "pmsim/sim/scenario.hpp"

#include "analysis/diff/diff.hpp"
#include "formats/table/table_reader.hpp"

namespace pmsim {

/// A table as one side of a comparison.
TraceSource trace_from(TableReader reader);

/// The scenario's trace as CSV. It is simulated as it is read.
ByteSource trace_bytes(const Scenario& scenario);

}  // namespace pmsim
