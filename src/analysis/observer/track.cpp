#include "analysis/observer/track.hpp"

#include <algorithm>

#include "analysis/observer/clock.hpp"
#include "analysis/observer/pose.hpp"

namespace pmsim::observer {

void Track::add(Microseconds time, const Pose& pose, std::uint64_t teleports, const Vec3d& velocity) {
    // Frames of no length share an instant. The path arrives at the first of them and leaves from the last.
    if (points_.size() >= 2 && points_[points_.size() - 2].time == time) points_.pop_back();
    points_.push_back({time, pose, teleports, velocity});
}

void Track::forget_before(Microseconds time) {
    while (points_.size() >= 2 && points_[1].time <= time) points_.pop_front();
}

Pose Track::at(Microseconds time) const {
    const auto [from, to] = line_to(first_after(time));
    return between(from.pose, to.pose, progress(time - from.time, to.time - from.time));
}

Pose Track::curved_at(Microseconds time) const {
    const auto [from, to] = line_to(first_after(time));
    const double part = progress(time - from.time, to.time - from.time);
    const double seconds = to_seconds(to.time - from.time);
    const Vec3d chord = to.pose.position - from.pose.position;
    // How far each end's tangent leads off the straight line.
    const Vec3d bulge = (from.velocity * seconds - chord) * (1 - part) - (to.velocity * seconds - chord) * part;
    Pose pose = between(from.pose, to.pose, part);
    pose.position += bulge * (part * (1 - part));
    return pose;
}

void Track::look_back(Microseconds latest, std::span<const Microseconds> delays, std::span<Vec3d> positions) const {
    std::size_t i = 0;
    for (auto next = first_after(latest);; --next) {
        const auto [from, to] = line_to(next);
        const bool is_oldest = next == points_.begin();
        for (; i < delays.size() && (is_oldest || latest - delays[i] >= from.time); ++i) {
            const double share = progress(latest - delays[i] - from.time, to.time - from.time);
            positions[i] = between(from.pose.position, to.pose.position, share);
        }
        if (i == delays.size()) return;
        // Long delays lie many points apart.
        constexpr std::ptrdiff_t stride = 8;
        if (next - points_.begin() > stride && next[-stride].time > latest - delays[i])
            next = first_after(latest - delays[i]) + 1;
    }
}

std::pair<const Track::Point&, const Track::Point&> Track::line_to(const Cursor& next) const {
    const Point& from = next == points_.begin() ? *next : *std::prev(next);
    const bool is_joined = next != points_.end() && next->teleports == from.teleports;
    return {from, is_joined ? *next : from};
}

Track::Cursor Track::first_after(Microseconds time) const {
    return std::ranges::upper_bound(points_, time, {}, &Point::time);
}

}  // namespace pmsim::observer
