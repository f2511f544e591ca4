#include "input/planner/client.hpp"

#include "input/planner/grid.hpp"
#include "input/planner/move_pairs.hpp"

namespace pmsim::planner {
namespace {

/// A key acts in part in the frame that it goes down. Bunnymod XT cancels that by dividing the key's speed, which it
/// then sets through the console, with six decimals.
float compensated(float speed, float strength) {
    const double divided = strength == 1 ? speed : widen(speed) / widen(strength);
    if (divided == static_cast<int>(divided)) return narrow(divided);
    return narrow(std::floor(divided * 1e6 + 0.5) / 1e6);
}

/// The move of two opposite keys that share a speed. A strength of 0 is a key that is up.
float axis_move(float speed, std::optional<float> fixed, float positive, float negative) {
    if (positive == 0 && negative == 0) return 0;
    const float weaker = positive == 0 || negative == 0 ? positive + negative : std::min(positive, negative);
    const float used = fixed ? *fixed : compensated(speed, weaker);
    return used * positive - used * negative;
}

float as_sent(float move) {
    if (move == 0) return 0;
    return static_cast<float>(std::clamp(static_cast<int>(move), -largest_move, largest_move));
}

}  // namespace

void Client::send_moves(const Decision& decision, VerticalKeys vertical, float maxspeed, Command& command) {
    const float fresh = is_first_frame ? 0.75F : 0.5F;
    const auto strength = [&](bool is_down, bool was_down) {
        if (!is_down) return 0.0F;
        return was_down ? 1 : fresh;
    };
    const auto key = [&](Button button) { return strength(decision.keys.has(button), old_keys.has(button)); };
    Vec3 moves{
        axis_move(decision.speeds.forward, fixed.forward, key(Button::forward), 0) +
            axis_move(decision.speeds.back, fixed.back, 0, key(Button::back)),
        axis_move(decision.speeds.side, fixed.side, key(Button::moveright), key(Button::moveleft)),
        axis_move(decision.top_speed, fixed.up, strength(vertical.up, old_vertical.up),
                  strength(vertical.down, old_vertical.down)),
    };
    if (maxspeed != 0 && scales_moves && length(moves) > maxspeed) moves *= maxspeed / length(moves);
    command.forwardmove = as_sent(moves.x);
    command.sidemove = as_sent(moves.y);
    command.upmove = as_sent(moves.z);
    command.buttons = decision.keys;
    old_keys = decision.keys;
    old_vertical = vertical;
    is_first_frame = false;
}

View Client::send_view(const Decision& decision, Command& command) const {
    // In this order a pitch that is not a number comes out as a limit.
    const View held{std::max(-pitch_up, std::min(pitch_down, decision.view.pitch)),
                    decision.strafes ? decision.view.yaw : snapped_yaw(decision.view.yaw)};
    command.view = {degrees_of(static_cast<int>(widen(held.pitch) * grid_cells / 360)), held.yaw};
    return held;
}

}  // namespace pmsim::planner
