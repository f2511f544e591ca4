#pragma once

#include <optional>
#include <string_view>

#include "pmsim/core/recorder.hpp"
#include "pmsim/engines/key_rules.hpp"

#include "engines/cryengine/formulas.hpp"
#include "engines/cryengine/player.hpp"
#include "engines/cryengine/settings.hpp"
#include "engines/cryengine/surroundings.hpp"

// One frame and its stages, in metres, seconds and 64 bits. This is a model: the requests follow the formulas of the
// published game code, while the physics that acts on them is our own.
namespace pmsim::cryengine {

/// What the stages work with, besides the player.
struct Context {
    Cvars cvars;
    Surroundings surroundings;
    double lowest_walkable_z = 0;  ///< Of a normal; it follows from the cvars.
};

/// The view's axes. Yaw 0 faces +y.
struct Axes {
    Vec3d forward;
    Vec3d right;
    Vec3d view_forward;
    Vec3d view_up;
};

/// A frame under way.
struct Move {
    Player& player;
    Context& context;
    const Cvars& cvars;
    Recorder* recorder = nullptr;

    double seconds = 0;
    Buttons buttons;
    Vec3d input;  ///< The move before the filter: x is right and y is forward.

    Axes axes;
    Vec3d gravity;
    std::optional<double> surface;  ///< Of the water that holds the feet.
    Mode mode = Mode::air;
    bool was_on_ladder = false;

    // What the trace shows besides the player.
    double pseudo_speed = 0;
    double lean = 0;
    Vec3d body_target;
    Vec3d request;
    double fall_velocity = 0;
    Events events;
    std::optional<View> forced_view;
};

/// What a slide ran into.
struct Contacts {
    Ground ground;
    bool wall = false;  ///< Any plane that is not walkable.
};

inline bool is_held(const Move& move, Button button) { return move.buttons.has(button); }

inline bool is_newly_pressed(const Move& move, Button button) {
    return move.buttons.has(button) && !move.player.old_buttons.has(button);
}

/// `jump` is up, and wins over `duck`.
inline double upward_input(const Move& move) {
    if (is_held(move, Button::jump)) return 1;
    return is_held(move, Button::duck) ? -1 : 0;
}

inline bool is_weightless(const Vec3d& gravity) { return dot(gravity, gravity) < 0.0001; }

inline Trace sweep(Move& move, const Vec3d& path) {
    return move.context.surroundings.sweep(box_of(move.player.stance), move.player.origin, path);
}

inline bool found_ground(const Move& move, const Trace& trace) {
    return trace.solid && trace.normal.z >= move.context.lowest_walkable_z;
}

/// Tells `--explain` that a stage has finished.
inline void note(const Move& move, std::string_view stage) {
    if (move.recorder != nullptr) [[unlikely]]
        move.recorder->stage(stage, narrow(move.player.origin), narrow(move.player.velocity));
}

// step.cpp
void find_starting_ground(Move& move);
void run_frame(Move& move, const View& view);

// request.cpp
Handling handling_of(const Player& player, const Cvars& cvars, const Vec3d& gravity);
void take_view(Move& move, const View& view);
void filter_move(Move& move);

// controller.cpp
void choose_mode(Move& move);
void control_body(Move& move);

// volumes.cpp
Vec3d gravity_at(const Player& player, Context& context);
double friction_scale(Move& move);
void use_teleport(Move& move);

// walk.cpp
double mass_factor(const Player& player, const Cvars& cvars);
/// The velocity that the player asks for on the ground, or the acceleration in the air.
Vec3d walking_request(const Move& move);
std::optional<Vec3d> jump_velocity(const Move& move);

// flight.cpp
void fly(Move& move);
void use_thrusters(Move& move);

// ladder.cpp
void reach_for_ladder(Move& move);
void climb(Move& move);

// swim.cpp
bool is_swimming(Move& move);
void swim(Move& move);

// ground.cpp
/// How far below the feet ground is looked for, at the least.
inline constexpr double ground_reach = 0.01;
void move_on_ground(Move& move);

// air.cpp
void move_in_air(Move& move, const Vec3d& request);

// slide.cpp
enum class Walls : std::uint8_t { as_they_are, upright };
Contacts slide(Move& move, Vec3d path, Walls walls = Walls::as_they_are);
/// The step of the modes that set the velocity outright.
Contacts drift(Move& move);

}  // namespace pmsim::cryengine
