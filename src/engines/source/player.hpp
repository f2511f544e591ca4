#pragma once

#include <cstdint>

#include "pmsim/core/command.hpp"

#include "engines/obstacle.hpp"
#include "engines/source/games/game.hpp"
#include "engines/source/own_state.hpp"

namespace pmsim::source {

/// All that carries from one tick to the next. Timers are milliseconds.
struct Player {
    Vec3 origin;  ///< The feet.
    Vec3 velocity;
    Vec3 base_velocity;
    bool base_is_held = false;  ///< A belt or a push field has renewed it, so it is not handed over yet.
    Buttons old_buttons;
    std::uint64_t ticks = 0;  ///< The one under way included.

    Obstacle ground;
    Vec3 ground_normal;
    bool ended_on_ground = false;  ///< As the last move finished, before a trigger could clear it.
    bool was_displaced = false;    ///< By a trigger, or by starting: the ground must be looked for again.
    float surface_friction = 1;    ///< A quarter while rising slowly through the air, and otherwise 1.

    bool on_ladder = false;
    Vec3 ladder_normal;

    bool ducked = false;    ///< The box is the short one.
    bool changing = false;  ///< Between the two stances, in either direction.
    float duck_timer = 0;
    float eye_height = 0;

    int water_level = 0;
    Contents liquid = Contents::empty;
    float hop_timer = 0;  ///< The water jump.
    Vec3 hop_velocity;

    float fall_velocity = 0;
    float health = 100;
    float damage_remainder = 0;
    Vec3 punch;
    Vec3 punch_rate;

    float gravity = 1;   ///< 0 acts as 1.
    float maxspeed = 0;  ///< 0 is no limit of the player's own.

    float last_nudge_time = 0;
    std::uint32_t nudge_counter = 0;

    OwnState own;
};

inline const Stance& stance_of(const Player& player, const Game& game) { return player.ducked ? game.low : game.tall; }

}  // namespace pmsim::source
