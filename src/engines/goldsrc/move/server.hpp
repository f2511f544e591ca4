#pragma once

// What the server does to a player before and after the move.
#include "engines/goldsrc/move/move.hpp"

namespace pmsim::goldsrc {

template <class A>
bool is_on_belt(const Move<A>& move) {
    return move.player.grounded && move.collision.belt_of(move.player.ground);
}

inline void recover_from_hit(Player& player) {
    // The last product can use a factor just above 1.
    player.velocity_modifier = narrow(widen(player.velocity_modifier) + 0.01);
    player.velocity *= player.velocity_modifier;
    player.velocity_modifier = std::min(player.velocity_modifier, 1.0F);
}

template <class A>
void hand_over_base_velocity(Move<A>& move) {
    Player& player = move.player;
    if (is_on_belt(move)) {
        const Vec3 belt = *move.collision.belt_of(player.ground);
        player.base_velocity = player.pushed ? belt + player.base_velocity : belt;
    } else if (!player.pushed && !is_zero(player.base_velocity)) {
        player.velocity = A::advanced(player.velocity, player.base_velocity, move.seconds * 0.5F + 1);
        player.base_velocity = {};
        if (player.water_level == 0) move.events.add(Event::push_boost);
        move.note("base velocity hand-over");
    }
    player.pushed = false;
}

template <class A>
void prepare_player(Move<A>& move) {
    Player& player = move.player;
    if (player.grounded && player.velocity_modifier < 1) {
        recover_from_hit(player);
        move.note("velocity modifier");
    }
    if (is_dead(player)) {
        if (!player.grounded) return;
        const auto speed = A::length(player.velocity);
        player.velocity = speed <= 20 ? Vec3{} : A::unit(player.velocity) * narrow(speed - 20);
        move.note("body friction");
    } else if (!player.grounded) {
        player.impact_speed = -player.velocity.z;
    } else if (move.is_newly_pressed(Button::jump) && is_on_belt(move) && player.water_level < 2 && !player.hopping) {
        // The next step's hand-over adds it again, so a jump off a belt gains the belt's velocity twice.
        player.velocity += player.base_velocity;
        move.note("jump off a belt");
    }
}

template <class A>
void take_fall_damage(Move<A>& move) {
    Player& player = move.player;
    if (is_dead(player) || !player.grounded) return;
    if (player.impact_speed > move.rules.safe_fall_speed && player.liquid != Contents::water) {
        const float damage = std::trunc(move.rules.fall_damage(player.impact_speed - move.rules.safe_fall_speed));
        player.health -= damage;
        player.punch.x = 0;
        if (damage >= 1) move.events.add(Event::fall_damage);
    }
    player.impact_speed = 0;
    if (player.health > 0) return;
    player.mode = Mode::dead;
    player.grounded = false;
    player.gibbed = player.health < -40;
    move.events.add(Event::death);
}

}  // namespace pmsim::goldsrc
