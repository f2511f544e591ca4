#pragma once

#include "engines/goldsrc/player.hpp"

namespace pmsim::planner {

/// All that the planner reads of a player, kept from an earlier frame.
struct StalePlayer {
    Vec3 origin;
    Vec3 velocity;
    bool grounded = false;
    bool ducked = false;
    bool ducking = false;
    int duck_timer = 0;
    float eye_height = 0;
    float friction = 1;
    float gravity = 1;
    float stamina = 0;
    float velocity_modifier = 1;
};

/// Between a `StalePlayer` and a `goldsrc::Player`, in either direction.
template <class From, class To>
void copy_planned_parts(const From& from, To& to) {
    to.origin = from.origin;
    to.velocity = from.velocity;
    to.grounded = from.grounded;
    to.ducked = from.ducked;
    to.ducking = from.ducking;
    to.duck_timer = from.duck_timer;
    to.eye_height = from.eye_height;
    to.friction = from.friction;
    to.gravity = from.gravity;
    to.stamina = from.stamina;
    to.velocity_modifier = from.velocity_modifier;
}

}  // namespace pmsim::planner
