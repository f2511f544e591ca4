#include "engines/idtech4/move.hpp"

namespace pmsim::idtech4 {

void fly(Move& move) {
    Vec3& velocity = move.player.velocity;
    if (size_of(velocity) < 20) {
        velocity = {};
    } else {
        const float speed = std::max(size_of(velocity), move.speed * 0.3F);
        velocity *= std::max(speed - speed * 12 * move.seconds, 0.0F) / speed;
    }
    note(move, "friction");
    // The scale counts twice, so the top speed is not `pm_noclipspeed`.
    const float scale = input_scale(move);
    const Vec3 wish = free_wish(move, scale);
    accelerate(move, unit(wish), size_of(wish) * scale, 10);
    move.player.origin += velocity * move.seconds;
    note(move, "noclip move");
}

}  // namespace pmsim::idtech4
