#include "view/world/key_frames.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace pmsim::view {
namespace {

constexpr Channels glide_tolerances{1.0 / 32, 1.0 / 32, 1.0 / 32, 0.01, 0.01, 0.01, 0};

}  // namespace

Channels channels_of(const Placement& placement) {
    const auto& [origin, angles, is_shown] = placement;
    return {origin.x, origin.y, origin.z, angles.x, angles.y, angles.z, is_shown ? 1.0 : 0.0};
}

KeyFrames::KeyFrames(const Placement& start) : latest_{0, start} { keep_latest(); }

void KeyFrames::add(std::uint32_t row, double time, const Placement& placement) {
    if (latest_.row != keys_.back().row && !can_glide_to(time, placement)) keep_latest();
    latest_ = {row, placement};
    latest_time_ = time;

    const Channels from = channels_of(keys_.back().placement);
    const Channels to = channels_of(placement);
    for (std::size_t i = 0; i < to.size(); ++i) varying_[i] = varying_[i] || to[i] != from[i];
    const double seconds = time - key_time_;
    if (seconds <= 0) {
        // A frame may take no time, and still move things.
        if (to != from) keep_latest();
        return;
    }
    for (std::size_t i = 0; i < to.size(); ++i) {
        least_rates_[i] = std::max(least_rates_[i], (to[i] - from[i] - glide_tolerances[i]) / seconds);
        most_rates_[i] = std::min(most_rates_[i], (to[i] - from[i] + glide_tolerances[i]) / seconds);
    }
}

void KeyFrames::close() {
    if (latest_.placement != keys_.back().placement) keep_latest();
}

void KeyFrames::thin(bool further) {
    if (further) stretch_ *= 2;
    const auto share_stretch = [&](std::size_t a, std::size_t b) {
        return keys_[a].row / stretch_ == keys_[b].row / stretch_;
    };
    std::vector<KeyFrame> kept;
    for (std::size_t i = 0; i < keys_.size(); ++i) {
        if (i > 0 && i + 1 < keys_.size() && share_stretch(i - 1, i + 1)) {
            kept.back().glides = false;
            has_gaps_ = true;
        } else {
            kept.push_back(keys_[i]);
        }
    }
    keys_ = std::move(kept);
}

bool KeyFrames::can_glide_to(double time, const Placement& placement) const {
    if (time <= latest_time_) return placement == latest_.placement;
    const Channels from = channels_of(keys_.back().placement);
    const Channels to = channels_of(placement);
    for (std::size_t i = 0; i < to.size(); ++i) {
        const double rate = (to[i] - from[i]) / (time - key_time_);
        if (rate < least_rates_[i] || rate > most_rates_[i]) return false;
    }
    return true;
}

void KeyFrames::keep_latest() {
    keys_.push_back(latest_);
    key_time_ = latest_time_;
    least_rates_.fill(-std::numeric_limits<double>::infinity());
    most_rates_.fill(std::numeric_limits<double>::infinity());
}

}  // namespace pmsim::view
