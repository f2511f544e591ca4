#pragma once

#include <cstdint>

#include "pmsim/math/vector.hpp"

#include "engines/obstacle.hpp"

namespace pmsim::idtech4 {

/// How far a scripted scene has taken control. All but `none` cancel the moves.
enum class Influence : std::uint8_t { none, still, frozen, sluggish };

/// Why the timer runs. While it does there is no ladder and no new water jump.
struct Timer {
    int msec = 0;
    bool knockback = false;
    bool water_jump = false;
};

/// What the tests of a frame found. Each frame starts without any.
struct Footing {
    bool supported = false;  ///< On ground of any steepness.
    bool walking = false;    ///< On ground flat enough to stand on.
    Vec3 ground_normal;
    Obstacle ground;  ///< The first contact.
    bool on_ladder = false;
    Vec3 ladder_normal;
    int water_level = 0;
};

/// All that carries from one frame to the next. Angles are pitch, yaw and roll in degrees.
struct Player {
    Vec3 origin;  ///< The middle of the soles.
    Vec3 velocity;
    Box box;
    float height = 0;
    bool ducked = false;
    bool jump_is_held = false;
    bool noclip = false;
    float health = 100;
    float stamina = 0;
    Influence influence = Influence::none;
    Timer timer;
    Footing footing;
    bool had_contact_below = false;  ///< At the last ground test.
    bool was_airborne = false;       ///< In the last frame, if that moved the player at all.

    Vec3 command_angles;
    Vec3 delta;  ///< Added to the command's angles to give the view.
    Vec3 view;
    float model_yaw = 0;
};

inline bool is_dead(const Player& player) { return player.health <= 0; }

}  // namespace pmsim::idtech4
