#pragma once

#include <array>
#include <cmath>

#include "input/keys/key_events.hpp"

namespace pmsim::keys {

/// The four direction keys and the move stick, as two axes from -1 to 1.
class MoveAxes {
public:
    enum Axis : std::uint8_t { forward, right };

    static constexpr double dead_zone = 0.001;

    explicit MoveAxes(OppositeKeys rule) : rule_(rule) {}

    void set_key(Axis axis, bool positive, bool held) {
        State& state = axes_[axis];
        bool& own = positive ? state.positive : state.negative;
        const bool opposite = positive ? state.negative : state.positive;
        if (held && !own) state.newest = positive ? 1 : -1;
        // So letting go of the newer key leaves the player going the newer way, as in the game.
        if (!held && !opposite) state.newest = 0;
        own = held;
    }

    void set_stick(Axis axis, double value) {
        const bool was_tilted = is_tilted();
        axes_[axis].stick = value;
        if (was_tilted && !is_tilted()) axes_[forward].newest = axes_[right].newest = 0;
    }

    [[nodiscard]] double value(Axis axis) const {
        const State& state = axes_[axis];
        if (is_tilted()) return state.stick;
        if (rule_ == OppositeKeys::last) return state.newest;
        return (state.positive ? 1 : 0) - (state.negative ? 1 : 0);
    }

private:
    struct State {
        bool positive = false;
        bool negative = false;
        double newest = 0;  ///< The axis under `OppositeKeys::last`.
        double stick = 0;
    };

    [[nodiscard]] bool is_tilted() const {
        return std::abs(axes_[forward].stick) > dead_zone || std::abs(axes_[right].stick) > dead_zone;
    }

    OppositeKeys rule_;
    std::array<State, 2> axes_;
};

}  // namespace pmsim::keys
