#pragma once

namespace pmsim::cli {

/// From here on, an interrupt or a closed pipe ends the program at once and quietly, leaving no temporary file.
void handle_signals();

/// Makes the first interrupt only set `was_interrupted`, for a command that has something to save.
void defer_interrupt();
bool was_interrupted();

}  // namespace pmsim::cli
