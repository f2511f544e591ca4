#pragma once

#include <array>

#include "engines/source/collision/trace.hpp"
#include "world/four_planes.hpp"
#include "world/terrain.hpp"

// A box against one triangle of a displacement. Unlike the tests against a brush, these go by the box's centre.
namespace pmsim::source {

/// A box on its way.
struct Passage {
    Passage(const Box& box, const Vec3& from, const Vec3& to)
        : half_size((to_lanes(box.maxs) - to_lanes(box.mins)) * 0.5F),
          centre(to_lanes(from) + (to_lanes(box.mins) + to_lanes(box.maxs)) * 0.5F),
          way(to_lanes(to) - to_lanes(from)) {}

    Lanes half_size;
    Lanes centre;
    Lanes way;
};

/// A triangle with the planes that a sweep meets: six axial ones, up to nine along its edges, and its face.
class Facet {
public:
    Facet() = default;
    explicit Facet(const Triangle& corners);

    /// Folds the triangle into the result so far, for a passage that has a length.
    void clip(const Passage& passage, Trace& trace);
    /// Where the passage begins.
    [[nodiscard]] bool overlaps(const Passage& passage) const;

private:
    void move_out(Lanes half_size);
    [[nodiscard]] Vec3 normal_at(std::size_t place) const { return slanted_[place / 4].normal(place % 4); }

    Triangle corners_;
    LaneBox bounds_{};
    std::array<FourPlanes, 3> slanted_;
    /// Their distances, moved out by the last box that was asked about.
    std::array<Lanes, 3> moved_dists_{};
    Lanes moved_for_{-1};
};

}  // namespace pmsim::source
