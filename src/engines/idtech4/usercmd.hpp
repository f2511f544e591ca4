#pragma once

#include <cstdint>

#include "pmsim/core/command.hpp"

#include "math/arithmetic.hpp"

namespace pmsim::idtech4 {

inline constexpr float full_move = 127;
inline constexpr float degrees_per_step = 360.0F / 65536;

/// A command as the game sends it. Each number is whole: a move fits a signed byte, and an angle 16 bits.
struct UserCommand {
    float forwardmove = 0;
    float sidemove = 0;
    float upmove = 0;
    Vec3 angles;
    bool run = false;
};

inline UserCommand form_command(const Command& command) {
    const auto move = [](float amount) {
        return static_cast<float>(static_cast<int>(std::clamp(amount, -full_move, full_move)));
    };
    const auto key = [&](Button button) { return command.buttons.has(button) ? full_move : 0; };
    // The game cuts toward zero on Linux, and rounds to the nearest on Windows.
    const auto steps = [](float degrees) -> float {
        return static_cast<std::int16_t>(static_cast<std::int64_t>(degrees * 65536 / 360));
    };
    return {move(command.forwardmove),
            move(command.sidemove),
            move(move(command.upmove) + key(Button::jump) - key(Button::duck)),
            {steps(command.view.pitch), steps(command.view.yaw), steps(command.roll)},
            command.buttons.has(Button::run)};
}

}  // namespace pmsim::idtech4
