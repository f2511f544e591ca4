#pragma once

#include <cstdint>
#include <vector>

#include "engines/source/collision/facet.hpp"
#include "world/shortlist.hpp"

namespace pmsim::source {

/// The triangles near a moving box. It is a cache: no answer depends on what it held before.
class NearbyTerrain {
public:
    /// For a world with no terrain it is given null, and must be asked nothing else than `exists`.
    explicit NearbyTerrain(const Terrain* terrain) : terrain_(terrain) {}

    [[nodiscard]] bool exists() const { return terrain_ != nullptr; }

    /// Folds the triangles into what the solids made of a sweep.
    void clip(const Box& box, const Vec3& from, const Vec3& to, Trace& trace);
    bool overlaps(const Box& box, const Vec3& origin);
    /// False only if no sweep of this box, or of a part of it, can hit a triangle on the way.
    bool is_near(const Box& box, const Vec3& from, const Vec3& to);

private:
    struct Candidate {
        LaneBox reach;
        std::uint32_t position;
    };

    struct KeptFacet {
        std::uint32_t position = UINT32_MAX;
        Facet facet;
    };

    /// Whether `test` holds of any triangle, taken in order, whose reach the sweep touches. It is given the position.
    template <class Test>
    bool any_along(const Box& box, const Vec3& from, const Vec3& to, Test test);
    Facet& facet_at(std::uint32_t position);

    const Terrain* terrain_;
    Shortlist<Candidate> candidates_{64};
    /// By the low bits of a triangle's position. A map can have a million, so their planes are not worked out at once.
    std::vector<KeptFacet> facets_;
    std::vector<std::uint32_t> scratch_;
};

}  // namespace pmsim::source
