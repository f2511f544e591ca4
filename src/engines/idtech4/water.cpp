#include "engines/idtech4/move.hpp"

namespace pmsim::idtech4 {
namespace {

/// The upper point is below the waist and must be dry, so the water has to stand higher than the ledge beside it.
bool faces_ledge(Move& move) {
    const Player& player = move.player;
    if (player.timer.msec != 0 || player.footing.water_level != 2) return false;
    Tracer& tracer = move.context.tracer;
    const Vec3& down = move.gravity.down();
    const Vec3 lower = player.origin + unit(move.gravity.flat(move.directions.forward)) * 30 - down * 4;
    const Vec3 upper = lower - down * 16;
    return tracer.is_in_solid({}, lower) && !tracer.is_in_solid({}, upper) && !tracer.is_in_water(upper);
}

void swim(Move& move) {
    Player& player = move.player;
    apply_friction(move);
    const float scale = input_scale(move);
    const Vec3 wish = scale == 0 ? move.gravity.down() * 60 : free_wish(move, scale);
    accelerate(move, unit(wish), std::min(size_of(wish), move.speed * 0.5F), 4);
    if (player.footing.supported && dot(player.velocity, player.footing.ground_normal) < 0) {
        player.velocity = unit(clip(player.velocity, player.footing.ground_normal)) * size_of(player.velocity);
        note(move, "follow the ground");
    }
    slide(move, {.step_up = true});
}

}  // namespace

void move_in_water(Move& move) {
    if (!faces_ledge(move)) {
        swim(move);
        return;
    }
    move.player.velocity = move.directions.forward * 200 - move.gravity.down() * 350;
    move.player.timer = {.msec = 2000, .water_jump = true};
    move.events.add(Event::waterjump);
    note(move, "water jump");
    continue_water_jump(move);
}

void continue_water_jump(Move& move) {
    Player& player = move.player;
    slide(move, {.gravity = true, .step_up = true});
    // The game adds gravity's direction here, not gravity.
    player.velocity += move.gravity.down() * move.seconds;
    if (move.gravity.rise(player.velocity) < 0) player.timer = {};
    note(move, "water jump");
}

}  // namespace pmsim::idtech4
