#pragma once

#include "pmsim/math/vector.hpp"

namespace pmsim::source {

struct Move;

struct Stance {
    Box box;  ///< Measured from the feet.
    float eye_height;
};

/// A Source game: its numbers, and the stages that games replace. Every other stage is the same in all of them.
struct Game {
    Stance tall;
    Stance low;
    float air_duck_rise;  ///< Of the feet.
    double seconds_to_duck;
    float jump_speed;
    float fastest_rise_on_ground;
    float water_hop_reach;
    float water_hop_speed;
    float jolting_fall_speed;
    float safe_fall_speed;      ///< A slide that loses more than this jolts the view too.
    float fatal_excess;         ///< The speed beyond the safe one that takes 100 health.
    float stuck_check_seconds;  ///< Between checks of a player who is not known to be stuck.

    void (*jump)(Move& move);
    void (*duck)(Move& move);
    void (*check_ground)(Move& move);
    void (*walk)(Move& move);
    void (*land)(Move& move);
};

/// The SDK's own movement, which every game starts from.
extern const Game sdk;

}  // namespace pmsim::source
