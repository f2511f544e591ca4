// Fly mode and zero gravity.
#include "engines/cryengine/move.hpp"

namespace pmsim::cryengine {
namespace {

Vec3d along_view(const Axes& axes, double right, double forward, double upward) {
    return axes.right * right + axes.view_forward * forward + axes.view_up * upward;
}

Vec3d thrust(const Move& move) {
    const Cvars& cvars = move.cvars;
    const Vec3d input = direction_of(move.player.filtered_move + up * upward_input(move));
    const double factor = is_held(move, Button::sprint) ? cvars.thruster_sprint_factor : cvars.thruster_factor;
    return along_view(move.axes, input.x * cvars.strafe_factor, input.y * (input.y < 0 ? cvars.backward_factor : 1),
                      input.z * cvars.thruster_vertical_factor) *
           (cvars.thruster_speed * factor);
}

}  // namespace

void fly(Move& move) {
    const Vec3d& input = move.player.filtered_move;
    const double upward = (is_held(move, Button::jump) ? 1 : 0) - (is_held(move, Button::duck) ? 1 : 0);
    const double speed = is_held(move, Button::sprint) ? 300 : 30;
    move.player.velocity = capped_at_one(along_view(move.axes, input.x, input.y, upward)) * speed;
    note(move, "flying");
    drift(move);
}

void use_thrusters(Move& move) {
    Vec3d& velocity = move.player.velocity;
    const Vec3d wish = thrust(move);
    const double response = is_zero(wish) ? move.cvars.float_duration : move.cvars.thruster_response;
    velocity = velocity * damping(1 / response, move.seconds) + wish * move.seconds / response;
    note(move, "thrusters");
    drift(move);
}

}  // namespace pmsim::cryengine
