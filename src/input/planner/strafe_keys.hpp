#pragma once

#include <array>

#include "input/planner/aim.hpp"

namespace pmsim::planner {

struct KeyDirection {
    Buttons keys;
    double angle;  ///< From the view.
    float forward;
    float side;
};

inline const KeyDirection& direction_of(StrafeKeys keys) {
    using enum Button;
    static constexpr auto table = std::to_array<KeyDirection>({
        {{forward}, 0, 1, 0},
        {{forward, moveleft}, pi / 4, 1, -1},
        {{moveleft}, pi / 2, 0, -1},
        {{back, moveleft}, 3 * pi / 4, -1, -1},
        {{back}, -pi, -1, 0},
        {{back, moveright}, -3 * pi / 4, -1, 1},
        {{moveright}, -pi / 2, 0, 1},
        {{forward, moveright}, -pi / 4, 1, 1},
    });
    return table[static_cast<std::size_t>(keys)];
}

inline void replace_direction_keys(Buttons& buttons, Buttons keys) {
    for (const Button key : {Button::forward, Button::back, Button::moveleft, Button::moveright}) buttons.remove(key);
    buttons.add(keys);
}

/// The keys that keep the view nearest to the velocity.
inline StrafeKeys natural_keys(const Turn& turn) {
    using enum StrafeKeys;
    if (turn.angle < pi / 8) return forward;
    if (turn.angle < 3 * pi / 8) return turn.is_left ? forward_left : forward_right;
    if (turn.angle < 5 * pi / 8) return turn.is_left ? left : right;
    if (turn.angle < 7 * pi / 8) return turn.is_left ? back_left : back_right;
    return back;
}

}  // namespace pmsim::planner
