#pragma once

#include <optional>

#include "input/planner/orders.hpp"

namespace pmsim::planner {

/// Speeds that a script's console commands have set, which Bunnymod XT then leaves alone.
struct FixedSpeeds {
    std::optional<float> forward;
    std::optional<float> back;
    std::optional<float> side;
    std::optional<float> up;
};

struct VerticalKeys {
    bool up = false;
    bool down = false;
};

/// The game's client, which turns keys and a view into a command, and the network's rounding of it.
struct Client {
    float pitch_up = 89;
    float pitch_down = 89;
    bool scales_moves = true;
    FixedSpeeds fixed;

    Buttons old_keys;
    VerticalKeys old_vertical;
    bool is_first_frame = true;

    /// Fills in the command's buttons and moves. `maxspeed` is the player's own.
    void send_moves(const Decision& decision, VerticalKeys vertical, float maxspeed, Command& command);

    /// Fills in the command's view, and returns the one that the client goes on holding.
    View send_view(const Decision& decision, Command& command) const;
};

}  // namespace pmsim::planner
