#include "engines/goldsrc/move/move.hpp"

namespace pmsim::goldsrc {
namespace {

/// Only the buttons count on a ladder, not the moves.
float button_axis(const Move& move, Button positive, Button negative, float speed) {
    return (is_held(move, positive) ? speed : 0) - (is_held(move, negative) ? speed : 0);
}

Vec3 climbing_velocity(Move& move, const Vec3& normal) {
    const Player& player = move.player;
    float speed = std::min(200.0F, move.speed_limit);
    if (player.ducked) speed = narrow(widen(speed) * 0.333);
    const float ahead = button_axis(move, Button::forward, Button::back, speed);
    const float aside = button_axis(move, Button::moveright, Button::moveleft, speed);
    if (ahead == 0 && aside == 0) return {};

    // The part of the wish that points into the ladder is turned into climbing.
    const Vec3 wish = move.forward * ahead + move.right * aside;
    const float away = dot(wish, normal);
    const Vec3 up = cross(normal, unit(cross(Vec3{0, 0, 1}, normal)));
    const Vec3 velocity = (wish - normal * away) - up * away;
    const Vec3 under_feet{player.origin.x, player.origin.y, player.origin.z - (half_height(player) + 1)};
    return away > 0 && move.context.tracer.is_solid(under_feet) ? velocity + normal * 200 : velocity;
}

}  // namespace

void use_ladder(Move& move) {
    Player& player = move.player;
    if (is_dead(player)) return;
    player.mode = move.ladder != nullptr ? Mode::climb : Mode::walk;
    if (move.ladder == nullptr) return;
    const std::optional<Vec3> normal = move.context.tracer.ladder_normal(*move.ladder, player.origin);
    if (!normal) return;
    if (is_held(move, Button::jump)) {
        player.velocity = *normal * 270;
        player.mode = Mode::walk;
    } else {
        player.velocity = climbing_velocity(move, *normal);
    }
    note(move, "ladder");
}

void climb(Move& move) {
    Player& player = move.player;
    check_water(move);
    player.velocity += player.base_velocity;
    slide(move);
    player.velocity -= player.base_velocity;
    note(move, "climb");
}

}  // namespace pmsim::goldsrc
