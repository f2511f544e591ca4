#include "engines/idtech4/move.hpp"

namespace pmsim::idtech4 {
namespace {

/// It goes by way of 0 to 360, so -180 becomes 180 and a small negative angle loses its low bits.
float wrap(float angle) {
    if (angle < 0 || angle >= 360) angle -= std::floor(angle / 360) * 360;
    return angle > 180 ? angle - 360 : angle;
}

Vec3 wrap(const Vec3& angles) { return {wrap(angles.x), wrap(angles.y), wrap(angles.z)}; }

float limit_pitch(const Move& move, float pitch) {
    const float highest_pitch = move.player.noclip ? 89 : move.cvars.maxviewpitch;
    const float lowest_pitch = move.player.noclip ? -89 : move.cvars.minviewpitch;
    return pitch > highest_pitch ? highest_pitch : std::max(pitch, lowest_pitch);
}

void follow_command(Move& move) {
    Player& player = move.player;
    const Vec3 wanted = wrap(player.command_angles + player.delta);
    if (player.influence == Influence::sluggish) {
        constexpr Vec3 one_degree{1, 1, 1};
        player.view += lowest(highest(wrap(wanted - player.view), -one_degree), one_degree);
    } else {
        player.view = wanted;
    }
    player.view.x = limit_pitch(move, player.view.x);
    player.model_yaw = player.view.y;
}

}  // namespace

[[gnu::flatten]] void update_view(Move& move) {
    Player& player = move.player;
    player.command_angles = move.command.angles * degrees_per_step;
    const bool frozen = player.influence == Influence::frozen && !player.noclip;
    if (!frozen && is_dead(player)) {
        player.view = {-15, player.view.y, 40};
    } else {
        if (!frozen) follow_command(move);
        // The delta is taken afresh each frame, so whatever a limit has removed is lost for good.
        player.delta = player.view - player.command_angles;
    }
    move.directions = directions_along(move.gravity, move.context.pitch.turned_to(player.view.x),
                                       move.context.yaw.turned_to(player.view.y));
}

Directions directions_along(const Gravity& gravity, const Turn& pitch, const Turn& yaw) {
    const Vec3 forward = gravity.to_world(line_of_sight(pitch, yaw));
    return {forward, unit(cross(gravity.down(), forward))};
}

}  // namespace pmsim::idtech4
