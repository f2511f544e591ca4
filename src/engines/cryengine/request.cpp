// The view and the move, as the player's input hands them on.
#include "engines/cryengine/move.hpp"

namespace pmsim::cryengine {
namespace {

/// Up is negative.
std::pair<float, float> pitch_limits(const Player& player) {
    if (player.on_ladder) return {-80.0F, 40.0F};
    if (player.stance == Stance::prone) return {-45.0F, 35.0F};
    return {-80.0F, 80.0F};
}

}  // namespace

Handling handling_of(const Player& player, const Cvars& cvars, const Vec3d& gravity) {
    const auto [lowest, highest] = pitch_limits(player);
    const double factor = mass_factor(player, cvars);
    const bool weightless = is_weightless(gravity);
    return {weightless, weightless ? partly(factor, 0.5) : factor, lowest, highest};
}

void take_view(Move& move, const View& view) {
    const auto [lowest, highest] = pitch_limits(move.player);
    move.player.view = {std::clamp(view.pitch, lowest, highest), view.yaw};
    const math::SinCos pitch = sin_cos_degrees(move.player.view.pitch);
    const math::SinCos yaw = sin_cos_degrees(view.yaw);
    const Vec3d forward{-yaw.sin, yaw.cos, 0};
    move.axes = {
        forward, {yaw.cos, yaw.sin, 0}, forward * pitch.cos - up * pitch.sin, up * pitch.cos + forward * pitch.sin};
}

void filter_move(Move& move) {
    Vec3d& filtered = move.player.filtered_move;
    if (dot(move.input, move.input) < 0.01) {
        filtered = {};
    } else if (move.cvars.input_acceleration <= 0) {
        filtered = move.input;
    } else {
        Vec3d gap = move.input - filtered;
        if (const double size = length(gap); size <= 1) gap *= 1 - 0.55 * size;
        filtered += gap * std::min(1.0, std::min(move.seconds, 0.033) * move.cvars.input_acceleration);
    }
}

}  // namespace pmsim::cryengine
