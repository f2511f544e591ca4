#pragma once

#include <utility>

#include "engines/source/games/hl2/state.hpp"

// Walking, running and sprinting, and the suit's power that a sprint uses.
namespace pmsim::source::hl2 {

inline constexpr float full_power = 100;

inline bool is_flat(float power) { return widen(power) < 0.01; }

inline void choose_gait(Move& move) {
    const Player& player = move.player;
    State& state = state_of(move);
    const bool can_sprint = state.suit_power >= 10 && player.water_level != 3 && (!player.ducked || player.changing);
    if (is_pressed(move, Button::speed) && can_sprint) state.is_sprinting = true;
    if (!is_held(move, Button::speed) || is_flat(state.suit_power)) state.is_sprinting = false;

    const Cvar pace = is_held(move, Button::walk) && !is_held(move, Button::duck) ? walking_speed : running_speed;
    set_own_speed_limit(move, move.cvars.*(state.is_sprinting ? sprinting_speed : pace));
}

inline void drain(Move& move, float amount) {
    if (move.cvars.*endless_power != 0) return;
    float& power = state_of(move).suit_power;
    power -= amount;
    if (is_flat(power)) power = 0;
}

inline void run_suit(Move& move) {
    constexpr float power_a_second = 12.5;
    State& state = state_of(move);
    // The game goes by the speed and not by the gait, so any gait that is set to a sprint's speed costs power.
    const bool was_on = std::exchange(state.suit_is_on, move.own_speed_limit == move.cvars.*sprinting_speed);
    if (state.suit_is_on) {
        const bool stands_still = largest_magnitude(level(move.player.velocity)) <= 0.001F;
        drain(move, stands_still ? 0 : power_a_second * move.seconds);
    } else if (was_on) {
        drain(move, 1.25);
        state.suit_off_time = time_of(move);
    } else if (time_of(move) >= state.suit_off_time + 0.5F) {
        state.suit_power = std::min(state.suit_power + power_a_second * move.seconds, full_power);
    }
}

}  // namespace pmsim::source::hl2
