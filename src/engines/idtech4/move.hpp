#pragma once

#include <memory>
#include <string_view>

#include "pmsim/core/events.hpp"
#include "pmsim/core/recorder.hpp"

#include "engines/dial.hpp"
#include "engines/idtech4/gravity.hpp"
#include "engines/idtech4/player.hpp"
#include "engines/idtech4/settings.hpp"
#include "engines/idtech4/tracer.hpp"
#include "engines/idtech4/usercmd.hpp"

// One frame and its stages. Everything is a 32-bit float, rounded after each operation. The order of a product shows
// in the last bit, so none may be rearranged.
namespace pmsim::idtech4 {

/// The least rise of a normal that can be stood on.
inline constexpr float walkable_rise = 0.7F;
/// The least up move that asks for a jump.
inline constexpr float jumping_move = 10;

/// What the stages work with, besides the player.
struct Context {
    Cvars cvars;
    Gravity gravity;
    int msec;
    std::shared_ptr<const World> world;
    Tracer tracer;
    Dial pitch;
    Dial yaw;
};

struct Directions {
    Vec3 forward;
    Vec3 right;
};

/// A frame under way.
struct Move {
    Player& player;
    Context& context;
    const Cvars& cvars;
    const Gravity& gravity;
    Recorder* recorder;

    float seconds;
    UserCommand command;  ///< Influence and death cancel its moves.
    float speed = 0;      ///< What a full move asks for.
    Directions directions;
    Events events;
};

inline Move begin_move(Player& player, Context& context, const UserCommand& command, Recorder* recorder) {
    const float seconds = static_cast<float>(context.msec) * 0.001F;
    return {player, context, context.cvars, context.gravity, recorder, seconds, command};
}

inline Trace sweep_by(Move& move, const Vec3& from, const Vec3& offset) {
    return move.context.tracer.sweep(move.player.box, from, from + offset);
}

/// Tells `--explain` that a stage has finished.
inline void note(const Move& move, std::string_view stage) {
    if (move.recorder != nullptr) [[unlikely]]
        move.recorder->stage(stage, move.player.origin, move.player.velocity);
}

// step.cpp
void run_frame(Move& move);

// effects.cpp
/// What a segment's own keys do before a frame.
void apply_segment_keys(Player& player, const Values& keys);

// speed.cpp
void choose_speed(Move& move);

// view.cpp
void update_view(Move& move);
Directions directions_along(const Gravity& gravity, const Turn& pitch, const Turn& yaw);

// position.cpp
void check_water(Move& move);
void check_ground(Move& move);
void check_crouch(Move& move);
void set_height(Player& player, const Context& context, float height);

// steering.cpp
float input_scale(const Move& move);
/// The wish of a player who is not bound to a plane.
Vec3 free_wish(const Move& move, float scale);
void apply_friction(Move& move);
void accelerate(Move& move, const Vec3& direction, float wished_speed, float rate);

// walk.cpp
bool has_grip(const Move& move);
void move_on_ground(Move& move);
void move_in_air(Move& move);
void move_dead(Move& move);

// water.cpp
void move_in_water(Move& move);
void continue_water_jump(Move& move);

// ladder.cpp
void check_ladder(Move& move);
void climb(Move& move);

// noclip.cpp
void fly(Move& move);

// slide.cpp
struct SlideOptions {
    bool gravity = false;
    bool step_up = false;
    bool step_down = false;
};
void slide(Move& move, SlideOptions options);
/// Turns the velocity along the ground. On a slope that is too steep to stand on, it counts as striking it.
void press_against_ground(Move& move);

}  // namespace pmsim::idtech4
