// What walking, falling, swimming, climbing and flying share.
#include "engines/idtech4/move.hpp"

namespace pmsim::idtech4 {
namespace {

float friction_loss(const Move& move, float speed) {
    const Footing& footing = move.player.footing;
    if (!footing.walking || footing.water_level >= 2)
        return speed * static_cast<float>(footing.water_level) * move.seconds;
    return has_grip(move) ? std::max(speed, 100.0F) * 6 * move.seconds : 0;
}

}  // namespace

float input_scale(const Move& move) {
    // Off the ground the up move counts, so holding jump or crouch weakens steering.
    const Vec3 moves = magnitudes(
        Vec3{move.command.forwardmove, move.command.sidemove, move.player.footing.walking ? 0 : move.command.upmove});
    const float largest = std::max({moves.x, moves.y, moves.z});
    return largest == 0 ? 0 : move.speed * largest / (full_move * size_of(moves));
}

Vec3 free_wish(const Move& move, float scale) {
    const UserCommand& command = move.command;
    return (move.directions.forward * command.forwardmove + move.directions.right * command.sidemove) * scale -
           move.gravity.down() * scale * command.upmove;
}

void apply_friction(Move& move) {
    Vec3& velocity = move.player.velocity;
    const Vec3 vertical = move.gravity.vertical(velocity);
    // For a walker the vertical part counts double.
    const float speed = size_of(move.player.footing.walking ? velocity + vertical : velocity);
    if (speed < 1) {
        velocity = std::abs(move.gravity.rise(velocity)) < 0.00001F ? Vec3{} : vertical;
    } else {
        velocity *= std::max(speed - friction_loss(move, speed), 0.0F) / speed;
    }
    note(move, "friction");
}

void accelerate(Move& move, const Vec3& direction, float wished_speed, float rate) {
    Vec3& velocity = move.player.velocity;
    const float most = rate * move.seconds * wished_speed;
    float room = 0;
    if (move.cvars.accelmode == 0) {
        // Only the speed along the wish is limited, which is what makes strafe jumping work.
        room = wished_speed - dot(velocity, direction);
        if (room > 0) velocity += direction * std::min(most, room);
    } else {
        const Vec3 difference = direction * wished_speed - velocity;
        room = size_of(difference);
        velocity += unit(difference) * std::min(most, room);
    }
    if (move.recorder == nullptr) [[likely]]
        return;
    move.recorder->acceleration({direction, wished_speed, wished_speed, room, most});
    note(move, "acceleration");
}

}  // namespace pmsim::idtech4
