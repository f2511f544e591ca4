#include <utility>

#include "engines/causes.hpp"
#include "engines/cryengine/move.hpp"

namespace pmsim::cryengine {
namespace {

void follow_request(Move& move) {
    Vec3d& velocity = move.player.velocity;
    const double rate = (is_zero(move.request) ? move.cvars.inertia : move.cvars.driven_inertia) * friction_scale(move);
    velocity += (move.request - level(velocity)) * (rate == 0 ? 1 : std::min(1.0, rate * move.seconds));
    note(move, "inertia");
}

/// Tries the move again from `start`, raised by a step, and keeps whichever went further.
void try_step(Move& move, const Vec3d& start, const Vec3d& level_velocity) {
    Player& player = move.player;
    const Vec3d plain_end = std::exchange(player.origin, start);
    const Vec3d plain_velocity = std::exchange(player.velocity, level_velocity);
    note_attempt(move.recorder, true);
    Recorder* const recorder = std::exchange(move.recorder, nullptr);
    player.origin = sweep(move, up * move.cvars.step_height).end;
    const double risen = player.origin.z - start.z;
    slide(move, level_velocity * move.seconds, Walls::upright);
    const Trace down = sweep(move, up * -risen);
    move.recorder = recorder;

    // Along a tall wall the two go equally far, but for rounding.
    const bool went_further = length(level(down.end - start)) > length(level(plain_end - start)) + 1e-9;
    if (found_ground(move, down) && went_further) {
        player.origin = down.end;
        move.events.add(Event::step);
        note(move, "step");
    } else {
        note_second_attempt_dropped(move.recorder);
        player.origin = plain_end;
        player.velocity = plain_velocity;
    }
}

void stay_on_ground(Move& move) {
    Player& player = move.player;
    const Trace down = sweep(move, up * -std::max(move.cvars.step_height, ground_reach));
    player.ground = {};
    if (found_ground(move, down)) {
        player.origin = down.end;
        player.ground = {down.solid, down.normal};
    }
    note(move, "ground check");
}

}  // namespace

void move_on_ground(Move& move) {
    Player& player = move.player;
    move.request = walking_request(move);
    follow_request(move);
    const Vec3d level_velocity = level(player.velocity);
    const std::optional<Vec3d> jump = jump_velocity(move);
    if (jump) {
        player.velocity = level_velocity + *jump;
        move.request += *jump;
        move.events.add(Event::jump);
        note(move, "jump");
    }
    if (jump || move.gravity.z > 0) {
        move_in_air(move, {});
        return;
    }
    const Vec3d start = player.origin;
    player.velocity.z = -dot(level_velocity, player.ground.normal) / player.ground.normal.z;
    note_attempt(move.recorder, false);
    const bool hit_wall = slide(move, player.velocity * move.seconds, Walls::upright).wall;
    note(move, "ground move");
    if (hit_wall) try_step(move, start, level_velocity);
    stay_on_ground(move);
}

}  // namespace pmsim::cryengine
