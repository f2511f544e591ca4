#pragma once

#include <cstdint>
#include <string_view>

namespace pmsim::keys {

/// What an action does to the controls.
enum class Handler : std::uint8_t {
    move_forward,
    move_back,
    move_right,
    move_left,
    stick_x,
    stick_y,
    yaw,
    pitch,
    yaw_stick,
    pitch_stick,
    jump,
    use,
    attack,
    crouch,
    sprint,
    prone,
    lean_left,
    lean_right,
    flymode,
    none,
};

/// `name` is in lower case.
Handler handler_of(std::string_view name);

}  // namespace pmsim::keys
