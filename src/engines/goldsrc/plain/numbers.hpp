#pragma once

#include "pmsim/core/command.hpp"

#include "engines/squad.hpp"

// What a plain frame reads and writes, besides its command. `N` is a float for one player, a `LaneRow` for a squad at
// rest, and a `Pack` for one that is being moved. So these hold nothing but `N`s, and a yes or no is 1 or 0.
namespace pmsim::goldsrc {

/// A part of the world in which the player meets nothing, except perhaps one level floor.
template <class N>
struct Room {
    Bounds<N> space;    ///< For the origin.
    N bottom{};         ///< The solids are known down to this height of the origin.
    N has_floor{};      ///< Whether the floor begins there.
    Bounds<N> footing;  ///< The probe for an edge starts inside the floor anywhere in this.
};

/// What no plain frame changes.
template <class N>
struct Terms {
    Room<N> room;
    N half_height{};
    N ducked{};
    N pitch_punch{};  ///< These two are zeros, whose sign can show in the view.
    N yaw_punch{};
    N speed_limit{};
    N gravity{};
    N gravity_factor{};
    N accelerate{};
    N airaccelerate{};
    N friction{};
    N stopspeed{};
    N maxvelocity{};
    N jump_cap{};  ///< Infinite if there is none.
    N autojump{};
    N may_long_jump{};
};

/// All of a player that a plain frame changes, but the view and the clocks.
template <class N>
struct Motion {
    Vector3<N> origin;
    Vector3<N> velocity;
    N grounded{};
    N holds_jump{};
    N fall_velocity{};
    N impact_speed{};
    N stamina{};
};

}  // namespace pmsim::goldsrc
