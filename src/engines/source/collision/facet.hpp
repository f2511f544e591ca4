#pragma once

#include <array>

#include "engines/source/collision/trace.hpp"
#include "math/lanes.hpp"
#include "world/terrain.hpp"

// A box against one triangle of a displacement. Unlike the tests against a brush, these go by the box's centre.
namespace pmsim::source {

/// A box on its way.
struct Passage {
    Passage(const Box& box, const Vec3& from, const Vec3& to)
        : half_size((box.maxs - box.mins) * 0.5F), centre(from + centre_of(box)), way(to - from) {}

    Vec3 half_size;
    Vec3 centre;
    Vec3 way;
};

/// A triangle with the planes that a sweep meets: six axial ones, up to nine along its edges, and its face.
class Facet {
public:
    Facet() = default;
    explicit Facet(const Triangle& corners);

    /// Folds the triangle into the result so far, for a passage that has a length.
    void clip(const Passage& passage, Trace& trace) const;
    /// Where the passage begins.
    [[nodiscard]] bool overlaps(const Passage& passage) const;

private:
    /// Four planes, a lane for each. A lane that is not in use has every point behind it.
    struct Planes {
        Lanes x{};
        Lanes y{};
        Lanes z{};
        Lanes dist{1, 1, 1, 1};
    };

    void add_plane(const Vec3& normal, float dist);
    [[nodiscard]] Vec3 normal_at(std::size_t place) const;

    Triangle corners_;
    LaneBox bounds_{};
    /// The face stands first, since it rules out most sweeps. In a tie it comes last.
    std::array<Planes, 3> slanted_;
    std::size_t slanted_count_ = 0;
};

}  // namespace pmsim::source
