#pragma once

#include <filesystem>
#include <vector>

#include "pmsim/formats/scenario_source.hpp"

#include "formats/recording/recording.hpp"

namespace pmsim {

// A scenario with no input, which stands for the engine, the cvars, the world and the network of motion that pmsim did
// not make. `settings` change it. Its map is frozen, since nothing says where the entities were.

Scenario stage_for(const Recording& recording, const std::filesystem::path& file, std::vector<Override> settings);
Scenario stage_for(const EngineInfo& engine, const std::filesystem::path& file, std::vector<Override> settings);

}  // namespace pmsim
