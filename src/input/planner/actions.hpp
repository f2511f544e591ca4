#pragma once

#include "input/planner/allowances.hpp"
#include "input/planner/situation.hpp"

namespace pmsim::planner {

/// A frame whose keys are being decided.
struct Draft {
    const Situation& now;
    Allowances& allowances;
    Ghost ghost;
    Buttons keys;
};

/// The jumpbug, the ducks before a collision or the ground, and the ducktaps.
void decide_duck(Draft& draft);

/// Presses jump if it is time to, and makes the ghost jump if the keys call for it.
void decide_jump(Draft& draft);

/// Whether the next frame should take no time, given the ghost as this one will leave it.
bool is_ducktap_due(const Draft& draft);

}  // namespace pmsim::planner
