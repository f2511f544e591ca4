#pragma once

#include <cstdint>
#include <vector>

#include "engines/source/collision/facet.hpp"
#include "world/vicinity.hpp"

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

    /// The bounds of the sweep, around which it has gathered the candidates.
    LaneBox cover(const Box& box, const Vec3& from, const Vec3& to);
    void gather(const LaneBox& swept);
    bool overlaps_any(const LaneBox& swept, const Passage& passage);
    const Facet& facet_at(std::uint32_t position);

    const Terrain* terrain_;
    Vicinity vicinity_;
    std::vector<Candidate> candidates_;
    /// By the low bits of a triangle's position. A map can have a million, so their planes are not worked out at once.
    std::vector<KeptFacet> facets_;
    std::vector<std::uint32_t> scratch_;
};

}  // namespace pmsim::source
