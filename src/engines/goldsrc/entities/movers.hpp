#pragma once

#include "engines/goldsrc/entities/behaviour.hpp"

// What doors, buttons, lifts, trains and the other movers share.
namespace pmsim::goldsrc {

/// A mover's turn in the world's pass.
void run_mover(Scene& scene, Entity& mover);

/// Sets out for an origin, and does `on_arrival` there: at once if it is there already.
void go_to(Scene& scene, Entity& mover, const Vec3& origin, float speed, Think on_arrival);
/// The same for angles.
void swing_to(Scene& scene, Entity& mover, const Vec3& angles, float speed, Think on_arrival);

/// Where a slide ends, which takes the model its own length less the `lip` from where the map has it.
Vec3 far_end(const Entity& mover, float lip);
/// As pitch, yaw and roll, for the classes that choose one with the flags 64 and 128.
Vec3 hinge_axis(const Entity& mover);
/// For a hinged door or a lever: its angles in the map, turned by its `distance`.
Vec3 far_angles(const Entity& mover);

}  // namespace pmsim::goldsrc
