#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "pmsim/sim/scenario.hpp"

#include "formats/recording/recording.hpp"

// What a recording shows of the world outside the movement.
namespace pmsim::replay {

/// Something that the game did to the player, and that a scenario must be told of.
struct OutsideEvent {
    std::size_t first_record = 0;
    std::size_t last_record = 0;  ///< It may go on, as being carried does.
    std::string_view kind;
    std::string detail;  ///< Of the first.
};

// Each puts what it finds into the recording's start or steps, and lists it. Neither corrects the movement itself,
// or a replay would agree whatever the rules were.

/// The keys held at the start, and the speeds of the weapons.
std::vector<OutsideEvent> take_up_hands(Recording& recording);
/// Recoil, hits, health and being put elsewhere, unless the map does the same. `stage` has the recording's start.
std::vector<OutsideEvent> take_up_blows(Recording& recording, const Scenario& stage);

}  // namespace pmsim::replay
