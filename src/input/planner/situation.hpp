#pragma once

#include <array>
#include <optional>

#include "engines/goldsrc/move/move.hpp"
#include "input/planner/aim.hpp"
#include "input/planner/orders.hpp"

// What the parts of the GoldSrc planner share while they work on one frame.
namespace pmsim::planner {

/// What earlier frames have left.
struct Memory {
    Buttons old_keys;
    Vec3 last_velocity;    ///< As the previous frame began.
    float yaw_offset = 0;  ///< Of `max_accel_offset`.
    float look_yaw = 0;    ///< Of `look_at`.
};

struct Situation {
    /// The planner has one arithmetic, whichever the player is moved in.
    goldsrc::Context& context;
    goldsrc::LiveWorld*
        live;  ///< A live map's entities, which it takes to stand still for the frames that it looks ahead.
    const Orders& orders;
    const Memory& memory;
    float seconds;
    float top_speed;
};

/// The part of the planner's state that strafing changes.
struct Habits {
    std::uint64_t alternation = 0;
    std::optional<double> lock;  ///< The direction that `velocity_lock` has locked on.
};

/// The planner's copy of the player. A look-ahead works on a further copy, and so leaves no mark.
struct Ghost {
    goldsrc::Player player;
    Habits habits;
    double wish_speed = 0;
    std::optional<double> square_before_friction;  ///< Of the level speed.
};

inline bool is_on_ground(const Ghost& ghost) { return static_cast<bool>(ghost.player.ground); }
inline bool is_standing(const Ghost& ghost) { return !ghost.player.ducked && !ghost.player.ducking; }
inline bool is_counter_strike(const Situation& now) { return now.context.rules.has_stamina; }

/// One frame of strafing.
struct Stroke {
    int cell = 0;
    Buttons keys;
    KeySpeeds speeds;
    Vec3 velocity;  ///< That it is expected to give.
};

/// The sweeps of a sliding move. One that does not take place has a fraction of 2.
struct SlideSweep {
    float fraction = 2;
    float normal_z = 0;
};
using SlideSweeps = std::array<SlideSweep, 4>;

// forecast.cpp
void find_ground(const Situation& now, Ghost& ghost);
bool is_swimming(const Situation& now, const Ghost& ghost);
bool has_room_to_stand(const Situation& now, const Ghost& ghost);
void predict_duck(const Situation& now, Ghost& ghost, bool is_down, bool was_down);
void predict_jump(const Situation& now, Ghost& ghost, bool is_duck_down);
void predict_friction(const Situation& now, Ghost& ghost);
/// Moves a ghost that has accelerated already, by the engine's own stages.
void predict_move(const Situation& now, Ghost& ghost, SlideSweeps* sweeps = nullptr);
/// Strafes, or follows the held keys, and moves.
void look_ahead(const Situation& now, Ghost& ghost, SlideSweeps* sweeps = nullptr);

// strafing.cpp
/// Gives the ghost its new velocity, unless there is no strafing in this frame.
std::optional<Stroke> strafe(const Situation& now, Ghost& ghost);
void accelerate_along_keys(const Situation& now, Ghost& ghost);

// turning.cpp
Stroke turning_stroke(const Situation& now, const Ghost& ghost, const Motion& motion, const Turn& turn);

// vectorial.cpp
Stroke vectorial_stroke(const Situation& now, const Ghost& ghost, const Motion& motion, const Turn& turn);

}  // namespace pmsim::planner
