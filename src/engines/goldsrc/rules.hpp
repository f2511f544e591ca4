#pragma once

#include <cstdint>

#include "math/arithmetic.hpp"

// Every difference between the three GoldSrc engines, apart from the defaults of their settings.
namespace pmsim::goldsrc {

enum class UseRule : std::uint8_t { brakes, lowers_speed_limit, none };

/// The defaults are Half-Life's, as on Steam from 2013.
struct Rules {
    UseRule use = UseRule::brakes;
    bool tries_every_nudge = false;        ///< When stuck; otherwise one every 50 ms.
    bool loose_on_one_plane_only = false;  ///< In the air, a second plane gets the strict redirection.

    float jump_cap = 1.7F;  ///< Times the speed limit.
    double jump_cap_cut = 0.65;
    bool has_long_jump = true;
    bool has_stamina = false;

    float eye_height = 28;
    bool slows_from_duck_press = false;  ///< Otherwise only once ducked.
    bool dead_stand_up = true;
    bool dead_touch_triggers = true;
    bool friction_factor_lasts = false;  ///< Otherwise it returns to 1 after each move.

    float safe_fall_speed = 580;
    float (*fall_damage)(float excess_speed) = [](float excess) { return excess * 100 / 444; };
    bool (*landing_punches)(float fall_velocity, int water_level) = [](float fall, int) { return fall >= 350; };

    bool rounds_as_counter_strike = false;  ///< See the formulas below.
};

inline constexpr Rules half_life_rules{};

inline constexpr Rules anniversary_rules{
    .use = UseRule::lowers_speed_limit,
    .tries_every_nudge = true,
    .loose_on_one_plane_only = true,
};

inline constexpr Rules counter_strike_rules{
    .use = UseRule::none,
    .loose_on_one_plane_only = true,
    .jump_cap = 1.2F,
    .jump_cap_cut = 0.8,
    .has_long_jump = false,
    .has_stamina = true,
    .eye_height = 17,
    .slows_from_duck_press = true,
    .dead_stand_up = false,
    .dead_touch_triggers = false,
    .friction_factor_lasts = true,
    .safe_fall_speed = 500,
    .fall_damage = [](float excess) { return excess * (100.0F / 600) * 1.25F; },
    .landing_punches = [](float fall, int water_level) { return water_level == 0 ? fall > 290 : fall >= 250; },
    .rounds_as_counter_strike = true,
};

/// The same formulas in the two games, with other last bits.
namespace formula {

inline float first_half_of_gravity(const Rules& rules, float vz, float factor, float gravity, float seconds) {
    if (rules.rounds_as_counter_strike) return vz - factor * gravity * 0.5F * seconds;
    return narrow(widen(vz) - widen(factor * gravity) * 0.5 * widen(seconds));
}

inline float second_half_of_gravity(const Rules& rules, float vz, float factor, float gravity, float seconds) {
    return vz - (rules.rounds_as_counter_strike ? gravity * seconds * factor : factor * gravity * seconds) * 0.5F;
}

inline float friction_loss(const Rules& rules, float speed, float friction, float seconds) {
    return rules.rounds_as_counter_strike ? speed * seconds * friction : speed * friction * seconds;
}

inline float wall_rebound(const Rules& rules, float bounce, float factor) {
    return rules.rounds_as_counter_strike ? narrow(1 + widen(bounce) * (1 - widen(factor))) : 1 + bounce * (1 - factor);
}

inline float swimming_loss(const Rules& rules, float speed, float friction, float factor, float seconds) {
    return rules.rounds_as_counter_strike ? friction * factor * seconds * speed : seconds * speed * friction * factor;
}

inline float swimming_gain(const Rules& rules, float accelerate, float wish_speed, float factor, float seconds) {
    return rules.rounds_as_counter_strike ? accelerate * factor * seconds * wish_speed
                                          : accelerate * wish_speed * seconds * factor;
}

inline float ducked_move(const Rules& rules, float move) {
    return rules.rounds_as_counter_strike ? move * 0.333F : narrow(widen(move) * 0.333);
}

inline bool can_stand_on(const Rules& rules, const Vec3& normal) {
    return rules.rounds_as_counter_strike ? normal.z >= 0.7F : normal.z > 0.7F;
}

}  // namespace formula
}  // namespace pmsim::goldsrc
