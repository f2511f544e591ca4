#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "pmsim/core/events.hpp"
#include "pmsim/core/recorder.hpp"

#include "engines/goldsrc/collision/hull_tracer.hpp"
#include "engines/goldsrc/directions.hpp"
#include "engines/goldsrc/player.hpp"
#include "engines/goldsrc/rules.hpp"
#include "engines/goldsrc/settings.hpp"
#include "engines/sightings.hpp"
#include "world/spent_triggers.hpp"

// One step and its stages. Everything is a 32-bit float, rounded after each operation, except between `widen` and
// `narrow`. The order of a product shows in the last bit, so none may be rearranged.
namespace pmsim::goldsrc {

/// What the stages work with, besides the player.
struct Context {
    Rules rules;
    Cvars cvars;
    std::shared_ptr<const World> world;
    HullTracer tracer;
    Compass compass;
};

/// A step under way.
struct Move {
    Player& player;
    Context& context;
    const Rules& rules;
    const Cvars& cvars;
    Recorder* recorder;

    int msec;
    float seconds;
    Buttons buttons;
    View view;
    float forwardmove;
    float sidemove;
    float upmove;

    float speed_limit = 0;
    Vec3 forward;
    Vec3 right;
    const Ladder* ladder = nullptr;
    Sightings seen;
    Events events;
    std::optional<View> forced_view;
};

inline Move begin_move(Player& player, Context& context, const Command& command, int msec, Recorder* recorder) {
    return {
        player,          context,      context.rules,       context.cvars,    recorder,      msec, narrow(msec * 0.001),
        command.buttons, command.view, command.forwardmove, command.sidemove, command.upmove};
}

inline bool is_held(const Move& move, Button button) { return move.buttons.has(button); }

inline bool is_newly_pressed(const Move& move, Button button) {
    return move.buttons.has(button) && !move.player.old_buttons.has(button);
}

inline bool is_floor(const Vec3& normal) { return normal.z > 0.7F; }

inline float gravity_factor(const Player& player) { return player.gravity == 0 ? 1 : player.gravity; }

inline HullTrace sweep(Move& move, const Vec3& from, const Vec3& to) {
    return move.context.tracer.sweep(hull_of(move.player), from, to);
}

inline bool is_blocked(Move& move, const Vec3& origin) {
    return move.context.tracer.is_blocked(hull_of(move.player), origin);
}

/// Tells `--explain` that a stage has finished.
inline void note(const Move& move, std::string_view stage) {
    if (move.recorder != nullptr) [[unlikely]]
        move.recorder->stage(stage, move.player.origin, move.player.velocity);
}

// step.cpp
void run_step(Move& move, SpentTriggers& spent);
/// The part of a step that is the game's `PM_PlayerMove`.
void move_player(Move& move);

// server.cpp
void hand_over_base_velocity(Move& move);
void prepare_player(Move& move);
void take_fall_damage(Move& move);

// triggers.cpp
void touch_triggers(Move& move, SpentTriggers& spent);

// input.cpp
void read_input(Move& move);
void reduce_timers(Move& move);

// stuck.cpp
/// False when the player is stuck, which ends the move.
bool unstick(Move& move);

// position.cpp
void check_water(Move& move);
/// Returns the normal of the ground, if there is any.
std::optional<Vec3> categorize_position(Move& move);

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
/// What Counter-Strike's stamina multiplies a speed by: 0.75 just after a jump, rising to 1.
float stamina_factor(const Player& player);

// walk.cpp
void apply_friction(Move& move);
float stamina_drag(const Move& move);
void move_on_ground(Move& move);
void move_in_air(Move& move);

// slide.cpp
Vec3 clip(const Vec3& velocity, const Vec3& normal, float rebound);
void slide(Move& move);

// water.cpp
void move_in_water(Move& move);
void continue_hop(Move& move);

// dead.cpp
void toss_body(Move& move);

}  // namespace pmsim::goldsrc
