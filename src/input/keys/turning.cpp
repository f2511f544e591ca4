#include "input/keys/turning.hpp"

#include <utility>

#include "math/arithmetic.hpp"
#include "math/degrees.hpp"
#include "math/functions.hpp"

namespace pmsim::keys {
namespace {

constexpr double counts_a_second = 50;  ///< At a strength of 1.

double stick_strength(double value, double coefficient, double curve) {
    // An action may take a mouse as well as a stick, and a power of its counts would overflow.
    const double tilt = std::min(std::abs(value), 1.0);
    const double strength = coefficient * math::pow(tilt, curve);
    if (std::abs(strength) < 0.003) return 0;
    return value < 0 ? -strength : strength;
}

double handled_degrees_a_count(const Cvars& cvars, const Handling& handling) {
    const double sensitivity = handling.weightless ? cvars.weightless_sensitivity : cvars.handled_sensitivity;
    return 0.00333 * std::max(0.01, sensitivity) * handling.mass_factor;
}

}  // namespace

void Turning::face(const View& view) {
    pitch_ = view.pitch;
    yaw_ = view.yaw;
}

void Turning::set_yaw_stick(double value, const Cvars& cvars) {
    yaw_strength_ = stick_strength(value, cvars.yaw_coefficient, cvars.yaw_curve);
}

void Turning::set_pitch_stick(double value, const Cvars& cvars) {
    pitch_strength_ = stick_strength(value, cvars.pitch_coefficient, cvars.pitch_curve);
}

View Turning::turn(Engine& engine, double seconds, const Cvars& cvars) {
    Handling handling;
    double yaw_a_count = cvars.sensitivity * cvars.yaw_factor;
    double pitch_a_count = cvars.sensitivity * cvars.pitch_factor;
    if (rules_->handling != nullptr) {
        handling = rules_->handling(engine);
        yaw_a_count = pitch_a_count = handled_degrees_a_count(cvars, handling);
    }
    const double right = std::exchange(yaw_counts_, 0) + yaw_strength_ * counts_a_second * seconds;
    const double down = std::exchange(pitch_counts_, 0) - pitch_strength_ * counts_a_second * seconds;
    yaw_ = within_a_turn(yaw_ - right * yaw_a_count);
    pitch_ = std::clamp(pitch_ + down * pitch_a_count, handling.lowest_pitch, handling.highest_pitch);
    return {narrow(pitch_), narrowed_yaw(yaw_)};
}

}  // namespace pmsim::keys
