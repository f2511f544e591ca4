#pragma once

#include <map>
#include <optional>

#include "pmsim/input/script.hpp"

#include "input/script/console.hpp"

namespace pmsim {

/// The parts of a script that are text, read once.
struct ScriptPlan::Prepared {
    std::optional<double> instant_frametime;
    ConsoleEffects on_load;
    std::map<std::size_t, ConsoleEffects> console;  ///< By position in the script's lines.
};

}  // namespace pmsim
