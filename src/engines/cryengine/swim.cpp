#include "core/timer.hpp"
#include "engines/cryengine/move.hpp"

namespace pmsim::cryengine {
namespace {

constexpr double swim_response = 0.3;  ///< Seconds.

/// Negative under water.
double chest_above_surface(const Move& move) { return move.player.origin.z + chest_height - *move.surface; }

/// For its first half second a swimmer sinks in freely.
bool has_settled(const Swimming& swimming) { return passes(swimming.time, 0.5); }

void leap_or_finish_leap(Move& move, double chest) {
    Swimming& swimming = move.player.swimming;
    double& rise = move.player.velocity.z;
    if (rise < -0.5 && chest < -0.2) swimming.leaping = false;
    if (is_held(move, Button::jump) && !swimming.leaping && rise >= -0.2 && std::abs(chest) < 0.1) {
        rise = std::max(rise, 8.0);
        swimming.leaping = true;
        move.events.add(Event::jump);
    }
}

Vec3d stroke(const Move& move, double chest) {
    const Cvars& cvars = move.cvars;
    const Vec3d& input = move.player.filtered_move;
    Vec3d wish = (move.axes.right * (input.x * cvars.swim_side_factor) +
                  move.axes.view_forward * (input.y * (input.y < 0 ? cvars.swim_back_factor : 1))) *
                 cvars.swim_speed;
    if (is_held(move, Button::sprint) && chest < 0.2)
        wish *= cvars.swim_sprint_factor * partly(cvars.swim_up_sprint_factor, saturated(move.axes.view_forward.z));
    if (has_settled(move.player.swimming) && !move.player.swimming.leaping)
        wish.z += upward_input(move) * cvars.swim_vertical_factor * cvars.swim_speed;
    return wish;
}

/// Drag, and the surface's hold on a swimmer who is near it and not diving.
void resist(Move& move, double chest, const Vec3d& wish) {
    Swimming& swimming = move.player.swimming;
    Vec3d& velocity = move.player.velocity;
    const double pull = (1 - saturated(std::abs(chest))) * (1 - saturated((std::abs(wish.z) - 0.3) / 0.4));
    const double plunge = 1 + 6 * saturated((-velocity.z - 1) / 3);
    velocity = level(velocity) * damping(1 / swim_response, move.seconds) +
               up * (velocity.z * damping(plunge * (1 - pull) / swim_response, move.seconds));
    swimming.grip = pull > 0 && has_settled(swimming) ? std::min(1.0, swimming.grip + pull * move.seconds) : 0;
    velocity.z = velocity.z * (1 - swimming.grip) - swimming.grip * chest;
}

}  // namespace

bool is_swimming(Move& move) {
    if (!move.surface) return false;
    if (chest_above_surface(move) < 0) return true;
    const bool was_swimming = move.player.swimming.time > 0;
    return was_swimming && *move.surface - sweep(move, up * -10).end.z >= chest_height;
}

void swim(Move& move) {
    Swimming& swimming = move.player.swimming;
    swimming.time += move.seconds;
    const double chest = chest_above_surface(move);
    const Vec3d weight = swimming.leaping || chest > 0.2 ? move.gravity / 2 : Vec3d{};
    leap_or_finish_leap(move, chest);
    const Vec3d wish = stroke(move, chest);
    move.player.velocity += (weight + wish * (swimming.leaping ? 0.1 : 1)) * (move.seconds / swim_response);
    note(move, "swimming");
    if (swimming.leaping) {
        swimming.grip = 0;
    } else {
        resist(move, chest, wish);
        note(move, "water drag");
    }
    drift(move);
}

}  // namespace pmsim::cryengine
