// Landings, and the view punch that they cause. Unlike GoldSrc's, it never steers the player.
#include "engines/source/move/move.hpp"

namespace pmsim::source {
namespace {

void take_damage(Move& move, float damage) {
    Player& player = move.player;
    float loss = std::trunc(damage);
    player.damage_remainder += damage - loss;
    if (player.damage_remainder >= 1) {
        player.damage_remainder -= 1;
        loss += 1;
    }
    if (loss != 0) hurt_by_fall(move, player.health - loss);
}

}  // namespace

void land(Move& move) {
    Player& player = move.player;
    player.velocity.z = 0;
    const float speed = player.fall_velocity;
    if (speed > move.game.safe_fall_speed && player.water_level == 0) move.game.take_fall_damage(move);
    if (speed >= move.game.jolting_fall_speed) jolt_view(player);
    if (speed > 0) player.fall_velocity = 0;
    note(move, "landing");
}

void take_fall_damage(Move& move) {
    if (move.cvars.falldamage == 1) {
        take_fall_damage_by_speed(move);
    } else {
        take_damage(move, 10);
    }
}

void take_fall_damage_by_speed(Move& move) {
    // The game reduces the fall velocity itself, which also softens the jolt.
    move.player.fall_velocity -= move.game.safe_fall_speed;
    take_damage(move, move.player.fall_velocity * 100 / move.game.fatal_excess);
}

void hurt_by_fall(Move& move, float health_left) {
    move.player.health = health_left;
    move.player.punch.x = -2;
    move.events.add(Event::fall_damage);
    if (health_left <= 0) move.events.add(Event::death);
}

void jolt_view(Player& player) {
    player.punch.z = narrow(widen(player.fall_velocity) * 0.013);
    player.punch.x = std::min(player.punch.x, 8.0F);
}

void decay_punch(Move& move) {
    Vec3& angle = move.player.punch;
    Vec3& rate = move.player.punch_rate;
    if (widen(dot(angle, angle)) <= 0.001 && widen(dot(rate, rate)) <= 0.001) {
        angle = rate = {};
        return;
    }
    constexpr Vec3 limit{89, 179, 89};
    angle += rate * move.seconds;
    rate *= std::max(0.0F, 1 - 9 * move.seconds);
    rate -= angle * std::min(65 * move.seconds, 2.0F);
    angle = lowest(highest(angle, -limit), limit);
}

}  // namespace pmsim::source
