#pragma once

#include "input/keys/cvars.hpp"

namespace pmsim::keys {

/// The view, and the mouse and the look stick that turn it.
class Turning {
public:
    Turning(const KeyRules& rules, const View& view) : rules_(&rules) { face(view); }

    void face(const View& view);
    void turn_by(float yaw) { yaw_ += yaw; }
    void add_yaw_counts(double counts) { yaw_counts_ += counts; }
    void add_pitch_counts(double counts) { pitch_counts_ += counts; }
    void set_yaw_stick(double value, const Cvars& cvars);
    void set_pitch_stick(double value, const Cvars& cvars);

    /// Spends the frame's counts.
    View turn(Engine& engine, double seconds, const Cvars& cvars);

private:
    const KeyRules* rules_;
    double pitch_ = 0;
    double yaw_ = 0;
    double pitch_counts_ = 0;
    double yaw_counts_ = 0;
    double pitch_strength_ = 0;
    double yaw_strength_ = 0;
};

}  // namespace pmsim::keys
