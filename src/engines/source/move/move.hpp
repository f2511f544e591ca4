#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string_view>

#include "pmsim/core/events.hpp"
#include "pmsim/core/recorder.hpp"

#include "engines/dial.hpp"
#include "engines/sightings.hpp"
#include "engines/source/collision/collision.hpp"
#include "engines/source/player.hpp"
#include "engines/source/settings.hpp"
#include "engines/spent_triggers.hpp"

// One tick and its stages. Everything is a 32-bit float, rounded after each operation, except between `widen` and
// `narrow`. The order of a product shows in the last bit, so none may be rearranged.
namespace pmsim::source {

inline constexpr float air_wish_limit = 30;

/// What the stages work with, besides the player.
struct Context {
    const Game* game;
    Cvars cvars;
    float seconds;  ///< The length of a tick.
    Collision collision;
    Dial pitch;
    Dial yaw;
    ContactList<Obstacle> contacts;
};

/// The last point that one of the water check's probes really looked up.
struct WaterProbe {
    Vec3 point;
    Contents contents;
};

/// A tick under way.
struct Move {
    Player& player;
    const Game& game;
    const Cvars& cvars;
    Collision& collision;
    ContactList<Obstacle>& contacts;
    Recorder* recorder;

    float seconds;
    Buttons buttons;
    float forwardmove;
    float sidemove;
    float upmove;
    Vec3 forward;
    Vec3 right;
    float speed_limit;

    std::array<std::optional<WaterProbe>, 3> probes;  ///< Feet, waist and eyes.
    Sightings seen;
    Events events;
    std::optional<View> forced_view;
};

inline float own_speed_limit(const Player& player, const Cvars& cvars) {
    return player.maxspeed > 0 ? player.maxspeed : cvars.maxspeed;
}

inline Move begin_move(Player& player, Context& context, const Command& command, Recorder* recorder) {
    context.contacts.clear();
    const Turn yaw = context.yaw.turned_to(command.view.yaw);
    return {.player = player,
            .game = *context.game,
            .cvars = context.cvars,
            .collision = context.collision,
            .contacts = context.contacts,
            .recorder = recorder,
            .seconds = context.seconds,
            .buttons = command.buttons,
            .forwardmove = command.forwardmove,
            .sidemove = command.sidemove,
            .upmove = command.upmove,
            .forward = line_of_sight(context.pitch.turned_to(command.view.pitch), yaw),
            .right = {yaw.sin, -yaw.cos, 0},
            .speed_limit = std::min(own_speed_limit(player, context.cvars), context.cvars.maxspeed)};
}

/// The game guards the division by adding to the length, which shortens even a vector that had length 1.
inline Vec3 unit(const Vec3& vector) { return vector * (1 / (length(vector) + 0x1p-23F)); }

inline Vec3 raised(const Vec3& point, float rise) { return {point.x, point.y, point.z + rise}; }

inline bool is_walkable(const Vec3& normal) { return widen(normal.z) > 0.7; }

inline bool is_held(const Move& move, Button button) { return move.buttons.has(button); }

inline bool was_held(const Move& move, Button button) { return move.player.old_buttons.has(button); }

inline float gravity_of(const Player& player, const Cvars& cvars) {
    return (player.gravity == 0 ? 1 : player.gravity) * cvars.gravity;
}

inline const Box& box_of(const Move& move) { return stance_of(move.player, move.game).box; }

inline Trace sweep(Move& move, const Vec3& from, const Vec3& to) {
    return move.collision.sweep(box_of(move), from, to);
}

inline bool is_blocked(Move& move, const Vec3& origin) { return move.collision.is_blocked(box_of(move), origin); }

/// Tells `--explain` that a stage has finished.
inline void note(const Move& move, std::string_view stage) {
    if (move.recorder != nullptr) [[unlikely]]
        move.recorder->stage(stage, move.player.origin, move.player.velocity);
}

/// Makes a move with the base velocity added for as long as it lasts.
template <class Motion>
void with_base_velocity(Move& move, Motion motion) {
    move.player.velocity += move.player.base_velocity;
    motion(move);
    move.player.velocity -= move.player.base_velocity;
}

// A `Game` may replace `jump`, `duck`, `categorize_position`, `move_on_ground` and `land`, so call those through it.

// step.cpp
void run_tick(Move& move, SpentTriggers& spent);
/// The part of a tick that is the game's `PlayerMove`.
void move_player(Move& move);

// server.cpp
void hand_over_base_velocity(Move& move);
/// `box` is the one that the player had when the tick began.
void touch_triggers(Move& move, const Box& box, SpentTriggers& spent);

// stuck.cpp
/// False when the player is stuck, which ends the move.
bool unstick(Move& move);

// position.cpp
void leave_ground(Player& player);
void check_water(Move& move);
void categorize_position(Move& move);

// duck.cpp
void duck(Move& move);

// ladder.cpp
void use_ladder(Move& move);
void climb(Move& move);

// gravity.cpp
void clamp_velocity(Move& move);
void apply_first_half_of_gravity(Move& move);
void apply_second_half_of_gravity(Move& move);

// jump.cpp
void jump(Move& move);

// walk.cpp
void apply_friction(Move& move);
void move_on_ground(Move& move);
void move_in_air(Move& move);
void slide_or_step(Move& move);

// slide.cpp
void slide(Move& move);

// water.cpp
void move_in_water(Move& move);
void continue_hop(Move& move);

// landing.cpp
void land(Move& move);
void jolt_view(Player& player);
void decay_punch(Move& move);

}  // namespace pmsim::source
