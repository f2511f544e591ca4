#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "math/arithmetic.hpp"
#include "world/box_index.hpp"

namespace pmsim {

/// Its corners go clockwise as seen from the front, which is the only side that is solid.
using Triangle = std::array<Vec3, 3>;

inline Box bounds_of(const Triangle& triangle) {
    return joined(spanning(triangle[0], triangle[1]), {triangle[2], triangle[2]});
}

/// The sheets of triangles that a Source map calls displacements, with a spatial index.
class Terrain {
public:
    /// The index is quickest if neighbours in the list are neighbours in space. There must be a triangle.
    explicit Terrain(std::vector<Triangle> triangles);

    [[nodiscard]] const std::vector<Triangle>& triangles() const { return triangles_; }
    [[nodiscard]] const Box& bounds() const { return index_.bounds(); }

    /// Calls `visit(position, bounds)`, in order, for each triangle whose bounds touch `region`.
    template <class Visit>
    void for_each_touching(const Box& region, std::vector<std::uint32_t>& scratch, Visit visit) const {
        index_.query(region, scratch);
        for (const std::uint32_t patch : scratch) {
            for (std::uint32_t position = patch * patch_size; position < end_of(patch); ++position) {
                if (const Box bounds = bounds_of(triangles_[position]); touches(bounds, region))
                    visit(position, bounds);
            }
        }
    }

private:
    /// The index holds patches of this many, which in a displacement are two cells by two.
    static constexpr std::uint32_t patch_size = 8;

    [[nodiscard]] std::size_t end_of(std::size_t patch) const {
        return std::min((patch + 1) * patch_size, triangles_.size());
    }

    std::vector<Triangle> triangles_;
    BoxIndex index_;
};

}  // namespace pmsim
