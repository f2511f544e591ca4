#pragma once

#include <array>
#include <cstdint>

#include "pmsim/core/command.hpp"

#include "world/volume.hpp"

namespace pmsim::cryengine {

enum class Mode : std::uint8_t { fly, ladder, zero_g, swim, ground, air };
enum class Stance : std::uint8_t { stand, crouch, prone };
enum class FlyMode : std::uint8_t { off, on, through_walls };

inline constexpr Vec3d up{0, 0, 1};
inline constexpr double chest_height = 1.3;

/// The game's capsule, as a box measured from the feet.
constexpr Box64 box_of(Stance stance) {
    constexpr std::array heights{1.9, 1.4, 0.75};
    return {{-0.4, -0.4, 0}, {0.4, 0.4, heights[static_cast<std::size_t>(stance)]}};
}

/// A walkable plane underfoot.
struct Ground {
    Slot<Solid> solid;  ///< None in the air.
    Vec3d normal = up;
};

/// All zero unless the player is swimming.
struct Swimming {
    double time = 0;
    bool leaping = false;
    double grip = 0;  ///< How firmly the surface holds the chest, from 0 to 1.
};

/// All that carries from one frame to the next. Timers are seconds.
struct Player {
    Vec3d origin;  ///< The feet.
    Vec3d velocity;
    View view;
    Vec3d filtered_move;  ///< x is right and y is forward.
    Buttons old_buttons;
    Stance stance = Stance::stand;
    FlyMode flymode = FlyMode::off;
    bool on_ladder = false;

    Ground ground;
    double ground_time = 0;
    Vec3d smoothed_normal = up;  ///< Not of unit length while it turns.
    Swimming swimming;

    double health = 100;
    double gravity_scale = 1;
    double item_mass = 0;
};

inline bool is_on_ground(const Player& player) { return static_cast<bool>(player.ground.solid); }

}  // namespace pmsim::cryengine
