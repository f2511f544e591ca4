#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "pmsim/core/events.hpp"
#include "pmsim/core/recorder.hpp"

#include "engines/dial.hpp"
#include "engines/sightings.hpp"
#include "engines/source/collision/collision.hpp"
#include "engines/source/player.hpp"
#include "engines/source/unit.hpp"

// One tick and its stages. Everything is a 32-bit float, rounded after each operation, except between `widen` and
// `narrow`. The order of a product shows in the last bit, so none may be rearranged.
namespace pmsim::source {

inline constexpr float air_wish_limit = 30;
inline constexpr float climb_speed = 200;
/// Where the timer of a change of stance starts.
inline constexpr float full_timer = 1000;

/// What the stages work with, besides the player.
struct Context {
    Game game;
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
    float own_speed_limit;
    float speed_limit;  ///< The one that counts. As a rule it is the lesser of the player's and `sv_maxspeed`.

    std::array<std::optional<WaterProbe>, 3> probes;  ///< By `Probe`.
    Sightings seen;
    Events events;
    bool jump_is_steered = false;  ///< The keys and the view had a say in the jump's level velocity.
    bool jumped_off_nothing = false;
    std::optional<View> forced_view;
};

inline Move begin_move(Player& player, Context& context, const Command& command, Recorder* recorder) {
    context.contacts.clear();
    const Turn yaw = context.yaw.turned_to(command.view.yaw);
    const float own_limit = player.maxspeed > 0 ? player.maxspeed : context.cvars.maxspeed;
    return {.player = player,
            .game = context.game,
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
            .own_speed_limit = own_limit,
            .speed_limit = std::min(own_limit, context.cvars.maxspeed)};
}

inline void set_own_speed_limit(Move& move, float limit) {
    move.own_speed_limit = limit;
    move.speed_limit = std::min(limit, move.cvars.maxspeed);
}

inline void scale_moves(Move& move, float factor) {
    move.forwardmove *= factor;
    move.sidemove *= factor;
    move.upmove *= factor;
}

/// The seconds at the end of the tick under way.
inline float time_of(const Move& move) { return static_cast<float>(move.player.ticks) * move.seconds; }

inline void run_down(float& timer, const Move& move) { timer = std::max(timer - 1000 * move.seconds, 0.0F); }

inline Vec3 raised(const Vec3& point, float rise) { return {point.x, point.y, point.z + rise}; }

inline Vec3 held_to(const Vec3& velocity, float limit) {
    const float speed = length(velocity);
    return speed > limit ? velocity * (limit / speed) : velocity;
}

inline bool is_walkable(const Vec3& normal) { return widen(normal.z) > 0.7; }

inline bool is_held(const Move& move, Button button) { return move.buttons.has(button); }

inline bool was_held(const Move& move, Button button) { return move.player.old_buttons.has(button); }

inline bool is_pressed(const Move& move, Button button) { return is_held(move, button) && !was_held(move, button); }

inline Vec3 level_forward(const Move& move) { return unit(level(move.forward)); }

/// Where the keys point, with the pitch.
inline Vec3 wished_velocity(const Move& move) { return move.forward * move.forwardmove + move.right * move.sidemove; }

inline float gravity_of(const Player& player, const Cvars& cvars) {
    return (player.gravity == 0 ? 1 : player.gravity) * cvars.gravity;
}

inline const Box& box_of(const Move& move) { return stance_of(move.player, move.game).box; }

inline Vec3 waist_of(const Move& move) { return raised(move.player.origin, box_of(move).maxs.z * 0.5F); }

inline Trace sweep(Move& move, const Vec3& from, const Vec3& to) {
    return move.collision.sweep(box_of(move), from, to);
}

inline bool is_blocked(Move& move, const Vec3& origin) { return move.collision.is_blocked(box_of(move), origin); }

inline void check_water(Move& move) {
    if (move.collision.has_liquids()) move.game.find_water_level(move);
}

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

}  // namespace pmsim::source
