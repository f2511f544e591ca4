#pragma once

#include <cstdint>
#include <string_view>

namespace pmsim {

/// What a console command that pmsim does not follow would do in the game.
enum class Bearing : std::uint8_t {
    none,   ///< It draws, records or keeps time.
    deed,   ///< It saves or handles a weapon, which leaves the movement alone but belongs to a place.
    load,   ///< It starts a map or a saved game.
    moves,  ///< It affects the player.
    unknown,
};

/// `name` is in lower case, and `argument` is the first, or empty.
Bearing bearing_of(std::string_view name, std::string_view argument);

}  // namespace pmsim
