#pragma once

#include <optional>

#include "pmsim/input/script.hpp"

#include "input/script/console.hpp"

namespace pmsim {

/// The parts of a script's header that are text, read once.
struct ScriptPlan::Prepared {
    std::optional<double> instant_frametime;
    ConsoleEffects on_load;
};

}  // namespace pmsim
