#pragma once

#include <cstdint>
#include <optional>

#include "engines/source/collision/trace.hpp"

// The SDK's stages, and the parts of them from which a game builds its own. A stage that `Game` lists is called
// through it.
namespace pmsim::source {

struct Move;
struct Player;
class Triggers;

// step.cpp
void run_tick(Move& move, Triggers& triggers);
/// The last tick's ground is trusted unless something else has moved the player.
void find_ground(Move& move);
void run_duck_timer(Move& move);
void move_off_ladder(Move& move);
/// Half of gravity and then a water jump, a swim or `on_land`, by the water level as it stands.
void move_by_water_level(Move& move, void (*on_land)(Move&));

// triggers.cpp
void hand_over_base_velocity(Move& move);

// stuck.cpp
/// False when the player is stuck, which ends the move.
bool unstick(Move& move);

// position.cpp
enum class Probe : std::uint8_t { feet, waist, eyes };
/// Within a tick, a probe does not look again until it has moved by more than a unit.
Contents probe_water(Move& move, Probe probe, const Vec3& point);
void find_water_level(Move& move);
void leave_ground(Player& player);
/// What every ground check begins with. False if the player is rising too fast for any ground, and has left it.
bool may_stand(Move& move);
void stand_on(Player& player, const Trace& floor);
/// A quarter of the box can find a floor beside a steep face that the whole box meets first.
void stand_on_a_quarter_or_fall(Move& move, const Vec3& below);
void categorize_position(Move& move);

// duck.cpp
void duck(Move& move);
void slow_ducked_moves(Move& move);
/// `part` is 0 when standing and 1 when ducked.
void blend_eyes(Move& move, float part);
void finish_ducking(Move& move, bool feet_rise);
void go_down(Move& move);
void time_release(Move& move, bool was_ducked);
/// Where the feet would go, if there is room to stand up.
std::optional<Vec3> standing_spot(Move& move);
void stay_down(Move& move);
void finish_standing(Move& move, const Vec3& spot);
/// Takes one tick's part of standing up.
void rise(Move& move, const Vec3& spot);

// ladder.cpp
/// What the buttons ask for on a ladder, in the ladder's own directions.
struct Climb {
    Vec3 side;
    Vec3 up;
    Vec3 along;  ///< The part in the ladder's plane.
    float away;  ///< The part along its normal.
};
Climb climb_at(const Move& move, const Vec3& normal, float speed);
Climb climb_by_buttons(const Move& move, const Vec3& normal);
void use_ladder(Move& move);
void move_on_ladder(Move& move);

// gravity.cpp
void clamp_velocity(Move& move);
void apply_first_half_of_gravity(Move& move);
void apply_second_half_of_gravity(Move& move);

// jump.cpp
void jump(Move& move);
bool can_jump(const Move& move);
/// Cuts the whole velocity, whose upward part holds half a tick of gravity.
void cap_hop(Move& move, float limit);
void take_off(Move& move);

// walk.cpp
struct Wish {
    Vec3 direction;
    float speed;
};
Wish wish_along(const Move& move, const Vec3& forward, const Vec3& right);
void apply_friction(Move& move);
void brake(Move& move);
void accelerate_on_ground(Move& move, const Wish& wish, float rate);
/// False if the speed with the base velocity is under 1. The player then stays, with `velocity_at_rest`.
bool advance_on_ground(Move& move, const Vec3& velocity_at_rest);
/// Moves the player to the end of a sweep that came down on a floor more than 1/64 away.
void settle_onto(Move& move, const Trace& floor);
void move_on_ground(Move& move);
void move_in_air(Move& move);
/// Up a step, a slide, and down again. Returns the downward sweep.
Trace slide_a_step_higher(Move& move);
void slide_or_step(Move& move);

// slide.cpp
void slide(Move& move);

// water.cpp
void try_hop(Move& move);
/// It takes a wall ahead at the waist, free space above the eyes, and a floor to come down on.
void try_hop_toward(Move& move, const Vec3& ahead);
bool is_backing_from(const Player& player, const Vec3& ahead);
/// What a swimmer who holds a key or `jump` adds to the upward wish.
float swimming_rise(const Move& move);
void move_in_water(Move& move);
void continue_hop(Move& move);

// landing.cpp
void land(Move& move);
void take_fall_damage(Move& move);
void take_fall_damage_by_speed(Move& move);
void hurt_by_fall(Move& move, float health_left);
void jolt_view(Player& player);
void decay_punch(Move& move);

}  // namespace pmsim::source
