#pragma once

#include "pmsim/input/script.hpp"
#include "pmsim/input/segments.hpp"

#include "analysis/optimize/route.hpp"

// pmsim has no doors, crates or loading screens, so it cannot tell whether an edit still meets them. The parts of an
// input that are there for such things are therefore held as they are.
namespace pmsim::search {

/// These set each entry's `hold` and `is_anchor`, in a route that has not been edited.
void mark_holds(const SegmentPlan& plan, Route& route);
void mark_holds(const Script& script, Route& route);

}  // namespace pmsim::search
