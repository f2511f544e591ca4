// The mode and the posture.
#include "engines/cryengine/move.hpp"

namespace pmsim::cryengine {
namespace {

Mode first_mode_that_applies(Move& move) {
    if (move.player.flymode != FlyMode::off) return Mode::fly;
    if (move.player.on_ladder) return Mode::ladder;
    if (is_weightless(move.gravity)) return Mode::zero_g;
    if (is_swimming(move)) return Mode::swim;
    return is_on_ground(move.player) ? Mode::ground : Mode::air;
}

Stance wanted_stance(const Move& move) {
    if (move.mode != Mode::ground && move.mode != Mode::air) return Stance::stand;
    if (is_held(move, Button::duck)) return Stance::crouch;
    return is_held(move, Button::prone) ? Stance::prone : Stance::stand;
}

void take_stance(Move& move) {
    Player& player = move.player;
    const Stance wanted = wanted_stance(move);
    const bool needs_room =
        box_of(wanted).maxs.z > box_of(player.stance).maxs.z && player.flymode != FlyMode::through_walls;
    if (!needs_room || !move.context.surroundings.is_blocked(box_of(wanted), player.origin)) player.stance = wanted;
}

double pseudo_speed(const Move& move) {
    if (is_zero(move.input)) return 0;
    if (move.player.stance == Stance::crouch) return 0.4;
    return is_held(move, Button::sprint) ? 2 : 1;
}

double lean(const Move& move) {
    if (move.mode == Mode::ladder || move.mode == Mode::zero_g) return 0;
    const double side = (is_held(move, Button::leanright) ? 1 : 0) - (is_held(move, Button::leanleft) ? 1 : 0);
    return move.player.stance == Stance::prone ? side * 0.65 : side;
}

}  // namespace

void choose_mode(Move& move) {
    move.gravity = gravity_at(move.player, move.context);
    move.surface = move.context.surroundings.surface_above(move.player.origin);
    move.mode = first_mode_that_applies(move);
}

void control_body(Move& move) {
    take_stance(move);
    // In the game these three drive the animation. They move nothing.
    move.pseudo_speed = pseudo_speed(move);
    move.lean = lean(move);
    const Vec3d& filtered = move.player.filtered_move;
    const Vec3d heading = direction_of(move.axes.right * filtered.x + move.axes.forward * filtered.y);
    move.body_target = move.player.origin + (is_zero(heading) ? move.axes.forward : heading);
}

}  // namespace pmsim::cryengine
