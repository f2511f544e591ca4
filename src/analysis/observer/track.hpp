#pragma once

#include <deque>

#include "analysis/observer/observer.hpp"

namespace pmsim::observer {

/// The recent part of a path, as straight lines between poses. It holds still before the first, after the last, and
/// ahead of a teleport. The server's truth is one, and a client's buffer of snapshots is another.
class Track {
public:
    /// `teleports` counts all so far. Time must not go back. Only `curved_at` needs the velocity.
    void add(Microseconds time, const Pose& pose, std::uint64_t teleports, const Vec3d& velocity = {});
    /// Drops what only a time before this one would need.
    void forget_before(Microseconds time);

    [[nodiscard]] Pose at(Microseconds time) const;
    /// The same along the cubic that has the positions and the velocities of both ends.
    [[nodiscard]] Pose curved_at(Microseconds time) const;
    /// Fills `positions` for each of the rising `delays` before `latest`.
    void look_back(Microseconds latest, std::span<const Microseconds> delays, std::span<Vec3d> positions) const;

private:
    struct Point {
        Microseconds time;
        Pose pose;
        std::uint64_t teleports;
        Vec3d velocity;
    };
    using Cursor = std::deque<Point>::const_iterator;

    /// The ends of the line that leads to `next`, which are one point where the path holds still.
    [[nodiscard]] std::pair<const Point&, const Point&> line_to(const Cursor& next) const;
    [[nodiscard]] Cursor first_after(Microseconds time) const;

    std::deque<Point> points_;
};

}  // namespace pmsim::observer
