#pragma once

#include <functional>

#include "core/interrupt_check.hpp"

// Work that is done while other Python threads run.
namespace pmsim::python {

using Work = std::function<void(const InterruptCheck&)>;

/// Calls `work` without the interpreter's lock. Its check raises what a signal's handler does, as for Ctrl-C, and only
/// this thread may call it.
void run_unlocked(const Work& work);

/// The same for work whose own threads call the check.
void run_unlocked_aside(const Work& work);

/// For `atexit`. A daemon thread that is still at work when the interpreter is torn down would abort the process, so
/// this ends its call with `SystemExit`, and waits for that.
void end_calls_of_other_threads();

}  // namespace pmsim::python
