#include "engines/goldsrc/move/move.hpp"

namespace pmsim::goldsrc {
namespace {

constexpr float stamina_after_jump = 1315.789429F;

/// The speed that reaches `height` under the default gravity, whatever `sv_gravity` is.
float launch_speed(double height) { return narrow(std::sqrt(2 * 800 * height)); }

/// The speed includes vz, so a jumpbug out of a fast fall always trips the cap.
void cap_speed(Move& move) {
    const float cap = move.rules.jump_cap * move.speed_limit;
    const float speed = length(move.player.velocity);
    if (move.cvars.bhopcap == 0 || cap <= 0 || speed <= cap) return;
    move.player.velocity *= narrow(widen(cap / speed) * move.rules.jump_cap_cut);
    move.events.add(Event::bhop_cap);
    note(move, "bunnyhop cap");
}

bool is_long_jump(const Move& move) {
    const Player& player = move.player;
    return player.has_long_jump && (player.ducking || player.ducked) && is_held(move, Button::duck) &&
           player.duck_timer > 0 && length(player.velocity) > 50;
}

}  // namespace

float stamina_factor(const Player& player) { return narrow((100 - widen(player.stamina) * 0.001 * 19) * 0.01); }

void jump(Move& move) {
    Player& player = move.player;
    player.ground = nullptr;
    move.events.add(Event::jump);
    cap_speed(move);
    if (is_long_jump(move)) {
        player.velocity = narrow(widen(move.forward * 350) * 1.6);
        player.velocity.z = launch_speed(56);
        player.punch.x = -5;
        move.events.add(Event::longjump);
    } else {
        player.velocity.z = launch_speed(45);
    }
    if (player.stamina > 0) player.velocity.z *= stamina_factor(player);
    if (move.rules.has_stamina) player.stamina = stamina_after_jump;
    note(move, "jump");
    // This stands in for the first half, which the jump has just overwritten.
    apply_second_half_of_gravity(move);
}

}  // namespace pmsim::goldsrc
