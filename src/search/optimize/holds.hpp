#pragma once

#include "input/script/script.hpp"
#include "input/segment_plan.hpp"
#include "search/optimize/sketch.hpp"

// pmsim has no weapons, monsters or loading screens, so it cannot tell whether an edit still meets them. The parts of
// an input that may be there for such things are therefore held as they are.
namespace pmsim::search {

/// These set each entry's `hold` and `is_anchor`, in a sketch that has not been edited.
void mark_holds(const SegmentPlan& plan, Sketch& sketch);
void mark_holds(const Script& script, Sketch& sketch);

}  // namespace pmsim::search
