#pragma once

#include <optional>

#include "pmsim/core/frame.hpp"

// What can be told of a row from the positions round it. Lengths are in Quake's units.
namespace pmsim::motion {

/// A row with those round it. Any but `row` may be null. Only `before` has been worked out already.
struct Neighbours {
    const Frame* before;
    const Frame* row;
    const Frame* after;
    const Frame* later;
};

/// Whether the player got to `row` by a leap that the steps on both sides of it do not account for.
bool is_teleport(const Frame* earlier, const Frame& before, const Frame& row, const Frame* after);

/// If the player has just leapt from the ground into a steady arc, its gravity.
std::optional<double> gravity_after_leap(const Neighbours& rows);

/// Whether a steady climb or fall is so uneven here that a floor could not be told from the air.
bool jitters(const Neighbours& rows, double gravity);

/// Whether ducking or standing up in the air has moved the origin, which it does not where that is the box's centre.
bool shows_origin_at_feet(const Frame& before, const Frame& row);

/// On the ground is wherever the player is not falling freely.
bool is_on_ground(const Neighbours& rows, double gravity);

/// These need the row's `on_ground` and its teleport.
Vec3 velocity_of_step(const Neighbours& rows, double gravity);
Vec3 velocity_at_row(const Neighbours& rows);

/// A jump, a jumpbug or a ducktap, if the row shows one. `knows_buttons` is whether it has them.
Events take_off_in(const Frame& before, const Frame& row, bool knows_buttons);

}  // namespace pmsim::motion
