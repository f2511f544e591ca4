#pragma once

#include <cstdint>

// Every difference between the three GoldSrc engines, apart from the defaults of their settings.
namespace pmsim::goldsrc {

enum class UseRule : std::uint8_t { brakes, lowers_speed_limit, none };

/// The defaults are Half-Life's, as on Steam from 2013.
struct Rules {
    UseRule use = UseRule::brakes;
    bool tries_every_nudge = false;        ///< When stuck; otherwise one every 50 ms.
    bool loose_on_one_plane_only = false;  ///< In the air, a second plane gets the strict redirection.
    bool pulls_crates_gently = false;      ///< There is no object boost.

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

    bool rounds_as_counter_strike = false;  ///< See the formulas of `Arithmetic`.
};

inline constexpr Rules half_life_rules{};

inline constexpr Rules anniversary_rules{
    .use = UseRule::lowers_speed_limit,
    .tries_every_nudge = true,
    .loose_on_one_plane_only = true,
    .pulls_crates_gently = true,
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

}  // namespace pmsim::goldsrc
