#pragma once

#include <cstdint>
#include <limits>

#include "pmsim/core/command.hpp"

#include "world/volume.hpp"

namespace pmsim::goldsrc {

enum class Mode : std::uint8_t { walk, climb, dead };

inline constexpr float ducked_eye_height = 12;

/// All that carries from one step to the next. Timers are milliseconds.
struct Player {
    Vec3 origin;  ///< The centre of the box.
    Vec3 velocity;
    Vec3 base_velocity;
    Vec3 punch;
    View view;       ///< What the last move used, punch included.
    View body_view;  ///< What a dead player keeps: `view`, or the angles of a teleport since.
    Buttons old_buttons;
    Mode mode = Mode::walk;

    Slot<Solid> ground;     ///< What the movement last found underfoot.
    bool grounded = false;  ///< The server's flag, which triggers and death can clear by itself.
    bool pushed = false;    ///< A pushfield was touched in the last step.
    bool has_stepped = false;

    bool ducked = false;
    bool ducking = false;  ///< On the way down.
    int duck_timer = 0;
    float eye_height = 0;

    int water_level = 0;
    Contents liquid = Contents::empty;
    int hop_timer = 0;  ///< The water jump.
    Vec3 hop_velocity;
    bool hopping = false;

    float fall_velocity = 0;  ///< Drives the landing punch.
    float impact_speed = 0;   ///< Drives fall damage.
    float health = 100;
    bool gibbed = false;

    float friction = 1;
    float gravity = 1;
    float maxspeed = 0;  ///< 0 is no limit of the player's own.
    bool has_long_jump = false;
    float stamina = 0;  ///< A penalty timer: 0 is rested.
    float velocity_modifier = 1;

    std::uint64_t clock_ms = 0;
    float last_nudge_time = -std::numeric_limits<float>::infinity();
    std::uint32_t nudge_counter = 0;
};

inline Hull hull_of(const Player& player) { return player.ducked ? Hull::ducked : Hull::standing; }
inline float half_height(const Player& player) { return half_extents(hull_of(player)).z; }
inline bool is_dead(const Player& player) { return player.mode == Mode::dead; }

inline float gravity_factor(const Player& player) { return player.gravity == 0 ? 1 : player.gravity; }

}  // namespace pmsim::goldsrc
