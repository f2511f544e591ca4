#pragma once

#include <span>
#include <string>
#include <vector>

#include "pmsim/formats/scenario_source.hpp"

#include "scenario/readers/readers.hpp"

// What lies between the parts of a scenario, which are read apart.
namespace pmsim {

struct ScenarioParts {
    const SetupPart& setup;
    const WorldPart& world;
    const InputPart& input;
    std::span<const Override* const> overrides;
};

/// Puts the player into the world, and returns the warnings that no part could give by itself. It starts the engine
/// and the input once, so that what they refuse is refused before any run.
std::vector<std::string> fit_together(const ScenarioParts& parts, Scenario& scenario);

}  // namespace pmsim
