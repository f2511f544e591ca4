#pragma once

#include "engines/source/info.hpp"

// The SDK's own movement, which every game starts from.
namespace pmsim::source::sdk {

inline constexpr Game game;

inline EngineInfo info() {
    EngineInfo info = info_of(game, "source",
                              "The movement that every Source 2013 game starts from, as a multiplayer server runs it");
    info.player_keys.push_back(own_speed_key("The player's own speed limit; 0 is none"));
    info.start = [](const Setup& setup) { return start_game(game, setup); };
    return info;
}

}  // namespace pmsim::source::sdk
