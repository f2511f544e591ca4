#include "engines/idtech4/move.hpp"

namespace pmsim::idtech4 {
namespace {

constexpr float ladder_speed = 100;

Vec3 climbing_wish(const Move& move) {
    const UserCommand& command = move.command;
    const Vec3& down = move.gravity.down();
    const Vec3& normal = move.player.footing.ladder_normal;
    const float scale = input_scale(move);
    // Forward climbs until the view is 30 degrees down.
    const float steepness = std::clamp((move.gravity.rise(move.directions.forward) + 0.5F) * 2.5F, -1.0F, 1.0F);
    const Vec3 right = move.gravity.flat(move.directions.right);
    const Vec3 across = unit(right - normal * dot(normal, right));
    const Vec3 sideways = dot(normal, move.directions.forward) > 0 ? -across : across;
    return down * -0.9F * steepness * scale * command.forwardmove + sideways * 2 * scale * command.sidemove +
           down * -0.5F * scale * command.upmove;
}

void limit_climbing_speed(Move& move) {
    const float rise = move.gravity.rise(move.player.velocity);
    move.player.velocity += move.gravity.down() * (rise - std::clamp(rise, -ladder_speed, ladder_speed));
}

/// Gravity's strength slows a climb in either direction, and never reverses it.
void brake_climb(Move& move) {
    Vec3& velocity = move.player.velocity;
    const float sign = move.gravity.rise(velocity) > 0 ? 1 : -1;
    velocity += move.gravity.vector() * move.seconds * sign;
    if (move.gravity.rise(velocity) * sign < 0) velocity = move.gravity.flat(velocity);
}

}  // namespace

void check_ladder(Move& move) {
    Player& player = move.player;
    Footing& footing = player.footing;
    if (move.context.world->ladders.empty() || player.timer.msec != 0) return;
    if (footing.walking && move.command.forwardmove <= 0) return;
    const Vec3 reach = unit(move.gravity.flat(move.directions.forward)) * (footing.walking ? 1.0F : 48.0F);
    if (!sweep_by(move, player.origin, reach).obstacle.ladder) return;
    // The ladder must go on for most of a step, which lets go of it near the top.
    const Vec3 higher = sweep_by(move, player.origin, move.gravity.down() * -(move.cvars.stepsize * 0.75F)).end;
    const Trace rung = sweep_by(move, higher, reach);
    footing.on_ladder = static_cast<bool>(rung.obstacle.ladder);
    footing.ladder_normal = rung.normal;
}

void climb(Move& move) {
    Player& player = move.player;
    player.velocity = move.gravity.vertical(player.velocity) - player.footing.ladder_normal * ladder_speed;
    note(move, "pull to the ladder");
    const Vec3 wish = climbing_wish(move);
    apply_friction(move);
    accelerate(move, unit(wish), size_of(wish), 10);
    limit_climbing_speed(move);
    if (move.gravity.rise(unit(wish)) == 0) brake_climb(move);
    note(move, "ladder");
    slide(move, {.step_up = move.command.forwardmove > 0});
}

}  // namespace pmsim::idtech4
