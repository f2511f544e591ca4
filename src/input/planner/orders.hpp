#pragma once

#include <optional>

#include "input/tactics.hpp"

namespace pmsim::planner {

inline constexpr std::uint32_t latest_version = 5;

/// What the planner is asked to do in one frame.
struct Orders {
    std::uint32_t version = latest_version;
    /// Keeps the accidents of hlstrafe that only scripts depend on, such as its counts and the side for `const_speed`.
    bool is_script = false;
    Tactics tactics;

    Buttons keys;
    float forward = 0;  ///< With `side`, where the player goes without strafing. Only the direction matters.
    float side = 0;
    int msec = 0;  ///< The frame's length as the planner reckons it.

    View last_view;
    View view;  ///< Unless the planner turns it.
    bool holds_pitch = false;
    std::optional<float> yaw_override;  ///< Takes the place of `tactics.view`.
    float view_offset = 0;              ///< Added to the view rules that follow the velocity.
};

/// The moves that the direction keys send.
struct KeySpeeds {
    float forward = 0;
    float back = 0;
    float side = 0;
};

struct Decision {
    Buttons keys;
    View view;
    KeySpeeds speeds;
    float top_speed = 0;
    bool strafes = false;  ///< If so, the yaw is on the grid.
};

}  // namespace pmsim::planner
