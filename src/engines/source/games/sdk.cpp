#include "engines/source/games/game.hpp"
#include "engines/source/move/move.hpp"

namespace pmsim::source {

constinit const Game sdk{
    .tall = {{{-16, -16, 0}, {16, 16, 72}}, 64},
    .low = {{{-16, -16, 0}, {16, 16, 36}}, 28},
    .air_duck_rise = 36,
    .seconds_to_duck = 0.4,
    // It reaches 45 units under the default gravity, whatever `sv_gravity` is.
    .jump_speed = 268.3281572999747F,
    .fastest_rise_on_ground = 140,
    .water_hop_reach = 24,
    .water_hop_speed = 256,
    .jolting_fall_speed = 350,
    .safe_fall_speed = 580,
    .fatal_excess = 444,
    .stuck_check_seconds = 1,

    .jump = jump,
    .duck = duck,
    .check_ground = categorize_position,
    .walk = move_on_ground,
    .land = land,
};

}  // namespace pmsim::source
