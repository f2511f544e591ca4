#pragma once

#include <optional>

#include "input/script/console.hpp"
#include "input/script/script.hpp"

namespace pmsim {

/// The parts of a script's header that are text, read once.
struct ScriptPlan::Prepared {
    std::optional<double> instant_frametime;
    ConsoleEffects on_load;
};

}  // namespace pmsim
