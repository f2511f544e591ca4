#include "analysis/observer/statistics.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/observer/delays.hpp"
#include "math/arithmetic.hpp"

namespace pmsim::observer {

void Snaps::add(double snap, double threshold) { add(snap > threshold ? Snaps{snap, 1, snap, snap} : Snaps{snap}); }

void Snaps::add(const Snaps& more) {
    total += more.total;
    count += more.count;
    sum += more.sum;
    largest = std::max(largest, more.largest);
}

void Statistics::add(const Drawing& drawing, const Snaps& snaps, std::span<const Vec3d> past) {
    errors_.push_back(narrow(drawing.error));
    error_sum_ += drawing.error;
    yaw_error_sum_ += drawing.yaw_error;
    snaps_.add(snaps);
    if (drawing.frozen) ++frozen_rows_;
    if (drawing.turtle) ++turtle_rows_;
    if (drawing.in_solid.value_or(false)) ++solid_rows_;

    const Vec3d drawn = drawing.drawn.position;
    misfits_.resize(past.size());
    distances_.resize(past.size());
    for (std::size_t delay = 0; delay < past.size(); ++delay) {
        const Vec3d gap = drawn - past[delay];
        misfits_[delay] += dot(gap, gap);
        distances_[delay] += std::sqrt(dot(gap, gap));
    }
}

MethodSummary Statistics::finish(double render_rate, std::span<const Microseconds> delays) {
    const std::uint64_t frames = errors_.size();
    if (frames == 0) return {};
    const auto p95 = errors_.begin() + static_cast<std::ptrdiff_t>((95 * frames + 99) / 100 - 1);
    std::ranges::nth_element(errors_, p95);
    const std::optional<double> latency = best_delay(delays, misfits_);
    const double least_distance = distances_[std::ranges::min_element(misfits_) - misfits_.begin()];
    return {
        .frames = frames,
        .mean_error = error_sum_ / static_cast<double>(frames),
        .p95_error = *p95,
        .max_error = *std::max_element(p95, errors_.end()),
        .mean_yaw_error = yaw_error_sum_ / static_cast<double>(frames),
        .effective_latency = latency,
        .shape_error = latency ? std::optional(least_distance / static_cast<double>(frames)) : std::nullopt,
        .snaps = snaps_.count,
        .mean_snap = snaps_.count > 0 ? snaps_.sum / static_cast<double>(snaps_.count) : 0,
        .max_snap = snaps_.largest,
        .frozen_time = frozen_rows_ / render_rate,
        .turtle_time = turtle_rows_ / render_rate,
        .penetration_time = solid_rows_ / render_rate,
    };
}

}  // namespace pmsim::observer
