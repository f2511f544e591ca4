#pragma once

#include <span>
#include <vector>

#include "analysis/observer/observer.hpp"

namespace pmsim::observer {

/// The snaps between two render frames, or in a whole run.
struct Snaps {
    double total = 0;
    std::uint64_t count = 0;  ///< This and the rest are of those above the threshold.
    double sum = 0;
    double largest = 0;

    void add(double snap, double threshold);
    void add(const Snaps& more);
};

/// Boils one method's drawings down.
class Statistics {
public:
    /// `past` is the true position at each of the delays before the drawing's time.
    void add(const Drawing& drawing, const Snaps& snaps, std::span<const Vec3d> past);

    /// Leaves the name and the figures of the link to the caller.
    MethodSummary finish(double render_rate, std::span<const Microseconds> delays);

private:
    std::vector<float> errors_;
    double error_sum_ = 0;
    double yaw_error_sum_ = 0;
    std::vector<double> misfits_;    ///< For each delay, the sum of the squared distances.
    std::vector<double> distances_;  ///< Likewise, the sum of the distances.
    Snaps snaps_;
    double frozen_rows_ = 0;
    double turtle_rows_ = 0;
    double solid_rows_ = 0;
};

}  // namespace pmsim::observer
