#pragma once

#include <memory>
#include <string_view>

#include "pmsim/engines/engine_info.hpp"

#include "engines/source/games/game.hpp"

namespace pmsim::source {

/// What all the games have in common. A game adds its own keys, buttons and columns, and sets `start`.
EngineInfo info_of(const Game& game, std::string_view name, std::string_view help);

std::unique_ptr<Engine> start_game(const Game& game, const Setup& setup);

}  // namespace pmsim::source
