#pragma once

#include "pmsim/sim/scenario.hpp"

#include "input/script/script.hpp"
#include "input/segment_plan.hpp"
#include "search/optimize/sketch.hpp"

// pmsim has no weapons, monsters or loading screens, so it cannot tell whether an edit still meets them. The parts of
// an input that may be there for such things are therefore held as they are.
namespace pmsim::search {

/// Whether each press of use in the scenario's run finds an entity. A wait after one is then for something that pmsim
/// simulates, and may be edited.
bool map_answers_every_use(const Scenario& scenario);

/// These set each entry's `hold` and `is_anchor`, in a sketch that has not been edited.
void mark_holds(const SegmentPlan& plan, bool are_uses_answered, Sketch& sketch);
void mark_holds(const Script& script, bool are_uses_answered, Sketch& sketch);

}  // namespace pmsim::search
