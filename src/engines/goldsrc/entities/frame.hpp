#pragma once

#include "pmsim/core/frame.hpp"

#include "engines/goldsrc/entities/scene.hpp"
#include "engines/goldsrc/touches.hpp"

// A frame on a live map is the command's steps, and then one pass of the world over the frame's whole length.
namespace pmsim::goldsrc {

/// Sets the entities up and lets them settle, before the player appears.
void start_map(Scene scene);

void begin_command(Scene& scene, int msec);
/// Before the move of a step.
void begin_step(Scene& scene, float seconds);

/// What a move has left for the server to act on.
struct MoveOutcome {
    const Touches& touches;
    bool kept_ground_while_stuck;
    bool is_use_fresh;
};

void end_step(Scene& scene, const MoveOutcome& outcome);
/// Runs the world's pass, and adds to the row what the map did.
void end_frame(Scene& scene, Frame& row);

}  // namespace pmsim::goldsrc
