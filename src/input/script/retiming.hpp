#pragma once

#include "input/script/script.hpp"

namespace pmsim {

/// The frame time that a script gives for frames of that length. The game cuts it down to whole milliseconds, so it is
/// rounded up: 10 ms is 0.010000001.
double script_frametime(double length_ms);

/// The script with frames of that length in every bulk but those of 0 ms. Each bulk ends as near as it can to when it
/// did, and keeps at least one frame.
Script retimed(const Script& script, double length_ms);

/// Whether it has a line such as `target_yaw_override`.
bool has_angles_by_frame(const Script& script);

}  // namespace pmsim
