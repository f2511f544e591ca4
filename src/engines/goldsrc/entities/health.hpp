#pragma once

#include <cstdint>

#include "engines/goldsrc/entities/behaviour.hpp"

namespace pmsim::goldsrc {

/// The kinds of damage that matter here, by their bits in a map's `damagetype`.
namespace damage_kind {
inline constexpr std::uint32_t club = 1 << 7;
inline constexpr std::uint32_t never_gibs = 1 << 12;
inline constexpr std::uint32_t always_gibs = 1 << 13;
inline constexpr std::uint32_t drowning = 1 << 14;
inline constexpr std::uint32_t poison = 1 << 17;
inline constexpr std::uint32_t recovery = 1 << 19;
inline constexpr std::uint32_t acid = 1 << 20;
}  // namespace damage_kind

/// `source` is the box that knocks the player back, or null.
void damage(Scene& scene, float amount, std::uint32_t kinds = 0, const Box* source = nullptr);
void heal(Scene& scene, float amount);

/// A mover's damage to whatever blocks it. A crate takes none.
inline void crush(Scene& scene, const Entity& mover, float amount, Blocker blocker) {
    if (blocker == Blocker::player) damage(scene, amount, 0, &mover.box);
}

/// Deals the amount, and throws the player away from the mover at that speed.
void fling(Scene& scene, const Entity& mover, float amount);

/// Drowning, slime and lava. They act in every step, and so kill faster at a higher frame rate.
void breathe(Scene& scene);
/// Poison and the recovery from drowning, every two seconds.
void run_slow_tick(Scene& scene);

}  // namespace pmsim::goldsrc
