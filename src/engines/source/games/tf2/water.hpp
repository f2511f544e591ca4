#pragma once

#include "engines/source/move/move.hpp"

namespace pmsim::source::tf2 {

/// The eyes are asked before the waist, and currents do nothing.
inline void find_water_level(Move& move) {
    Player& player = move.player;
    player.liquid = probe_water(move, Probe::feet, raised(player.origin, 1));
    if (!is_liquid(player.liquid)) {
        player.water_level = 0;
    } else if (is_liquid(probe_water(move, Probe::eyes, raised(player.origin, player.eye_height)))) {
        player.water_level = 3;
    } else {
        player.water_level = is_liquid(probe_water(move, Probe::waist, raised(waist_of(move), 12))) ? 2 : 1;
    }
}

/// It goes where the keys point, not where the player looks.
inline void try_hop(Move& move) {
    const Vec3 ahead = unit(level(wished_velocity(move)));
    if (is_held(move, Button::jump) || !is_backing_from(move.player, ahead)) try_hop_toward(move, ahead);
}

inline float swimming_rise(const Move& move) {
    if (!is_held(move, Button::jump)) return move.upmove;
    return move.player.water_level == 3 ? move.own_speed_limit : 0;
}

}  // namespace pmsim::source::tf2
