#include "engines/idtech4/move.hpp"

namespace pmsim::idtech4 {
namespace {

bool try_jump(Move& move) {
    Player& player = move.player;
    // Only a jump sets `jump_is_held`, so one that is pressed in the air and kept down fires on landing.
    if (move.command.upmove < jumping_move || player.jump_is_held || player.ducked) return false;
    player.footing.walking = player.footing.supported = false;
    player.jump_is_held = true;
    const Vec3 squared = -move.gravity.vector() * (2 * move.cvars.jumpheight);
    player.velocity += unit(squared) * root(size_of(squared));
    move.events.add(Event::jump);
    note(move, "jump");
    return true;
}

void accelerate_on_ground(Move& move) {
    Player& player = move.player;
    const auto along_ground = [&](const Vec3& direction) {
        return unit(clip(move.gravity.flat(direction), player.footing.ground_normal));
    };
    const Vec3 wish = along_ground(move.directions.forward) * move.command.forwardmove +
                      along_ground(move.directions.right) * move.command.sidemove;
    float wished_speed = size_of(wish) * input_scale(move);
    if (player.footing.water_level == 1) wished_speed = std::min(wished_speed, move.speed * (1 - 0.5F * (1.0F / 3)));
    accelerate(move, unit(wish), wished_speed, has_grip(move) ? 10 : 1);
    if (!has_grip(move)) player.velocity += move.gravity.vector() * move.seconds;
}

/// The speed is kept, which also turns a fall that the floor never stopped into level speed.
void follow_ground(Move& move) {
    Vec3& velocity = move.player.velocity;
    const Vec3 before = velocity;
    velocity = clip(before, move.player.footing.ground_normal);
    if (dot(before, velocity) > 0 && dot(before, before) > 1 && dot(velocity, velocity) > 1)
        velocity *= root(dot(before, before) / dot(velocity, velocity));
    note(move, "follow the ground");
}

}  // namespace

bool has_grip(const Move& move) {
    const Slot<Solid> underfoot = move.player.footing.ground.brush;
    return !move.player.timer.knockback && !(underfoot && move.context.world->solids[underfoot].slick);
}

[[gnu::flatten]] void move_on_ground(Move& move) {
    if (try_jump(move)) {
        move_in_air(move);
        return;
    }
    apply_friction(move);
    accelerate_on_ground(move);
    follow_ground(move);
    const Vec3 level_velocity = move.gravity.flat(move.player.velocity);
    if (dot(level_velocity, level_velocity) != 0) slide(move, {.step_up = true, .step_down = true});
}

[[gnu::noinline]] void move_in_air(Move& move) {
    Player& player = move.player;
    const Gravity& gravity = move.gravity;
    apply_friction(move);
    const Vec3 wish = gravity.flat(unit(gravity.flat(move.directions.forward)) * move.command.forwardmove +
                                   unit(gravity.flat(move.directions.right)) * move.command.sidemove);
    accelerate(move, unit(wish), size_of(wish) * input_scale(move), 1);
    if (player.footing.supported) {
        press_against_ground(move);
        note(move, "follow the ground");
    }
    slide(move, {.gravity = true});
}

/// The origin never changes: in the game a rag doll takes over.
void move_dead(Move& move) {
    Player& player = move.player;
    if (!player.footing.walking) return;
    player.velocity = unit(player.velocity) * std::max(size_of(player.velocity) - 20, 0.0F);
    note(move, "body friction");
}

}  // namespace pmsim::idtech4
