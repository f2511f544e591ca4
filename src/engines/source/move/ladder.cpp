#include "engines/source/move/move.hpp"

namespace pmsim::source {
namespace {

/// The normal of the ladder that the player is on, or is moving into.
std::optional<Vec3> feel_for_ladder(Move& move) {
    const Player& player = move.player;
    if (!player.on_ladder && move.forwardmove == 0 && move.sidemove == 0) return std::nullopt;
    const Vec3 reach =
        player.on_ladder ? -player.ladder_normal * move.game.ladder_grip : unit(wished_velocity(move)) * 2;
    if (move.collision.is_clear_of_ladders(box_of(move), player.origin, player.origin + reach)) return std::nullopt;
    const Trace trace = sweep(move, player.origin, player.origin + reach);
    return trace.obstacle.ladder ? std::optional(trace.normal) : std::nullopt;
}

bool is_at_floor(Move& move) {
    return move.player.ground || move.collision.contents(raised(move.player.origin, -1)) == Contents::solid;
}

/// What points into the ladder is turned up it.
Vec3 climbing_velocity(Move& move, const Vec3& normal) {
    const Climb climb = move.game.climb(move, normal);
    const Vec3 velocity = climb.along - climb.up * climb.away;
    return climb.away > 0 && is_at_floor(move) ? velocity + normal * climb_speed : velocity;
}

}  // namespace

Climb climb_at(const Move& move, const Vec3& normal, float speed) {
    const auto pull = [&](Button button) { return is_held(move, button) ? speed : 0; };
    const Vec3 wish = move.forward * (pull(Button::forward) - pull(Button::back)) +
                      move.right * (pull(Button::moveright) - pull(Button::moveleft));
    const float away = dot(wish, normal);
    const Vec3 side = unit({-normal.y, normal.x, 0});
    return {side, cross(normal, side), wish - normal * away, away};
}

Climb climb_by_buttons(const Move& move, const Vec3& normal) { return climb_at(move, normal, climb_speed); }

void use_ladder(Move& move) {
    if (!move.collision.has_ladders() || move.game.climb == nullptr) return;
    Player& player = move.player;
    const std::optional<Vec3> normal = feel_for_ladder(move);
    player.on_ladder = normal && !is_held(move, Button::jump);
    if (!normal) return;
    player.ladder_normal = *normal;
    player.gravity = 1;
    player.velocity = player.on_ladder ? climbing_velocity(move, *normal) : *normal * 270;
    note(move, "ladder");
}

void move_on_ladder(Move& move) {
    check_water(move);
    with_base_velocity(move, slide);
    note(move, "ladder move");
}

}  // namespace pmsim::source
