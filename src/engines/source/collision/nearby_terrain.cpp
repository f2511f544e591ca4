#include "engines/source/collision/nearby_terrain.hpp"

namespace pmsim::source {
namespace {

constexpr std::size_t kept_facets = 128;

}  // namespace

template <class Test>
bool NearbyTerrain::any_along(const Box& box, const Vec3& from, const Vec3& to, Test test) {
    const auto gather = [this](const Box& region, const Vec3& slack, std::vector<Candidate>& list) {
        terrain_->for_each_touching(region, scratch_, [&](std::uint32_t position, const Box& bounds) {
            list.push_back({to_lanes(grown(bounds, slack)), position});
        });
        if (!list.empty()) facets_.resize(kept_facets);
    };
    const LaneBox swept = swept_by(to_lanes(box), to_lanes(from), to_lanes(to));
    for (const Candidate& candidate : candidates_.around(swept, gather)) {
        if (touches(candidate.reach, swept) && test(candidate.position)) return true;
    }
    return false;
}

Facet& NearbyTerrain::facet_at(std::uint32_t position) {
    KeptFacet& kept = facets_[position % kept_facets];
    if (kept.position != position) [[unlikely]]
        kept = {position, Facet(terrain_->triangles()[position])};
    return kept.facet;
}

[[gnu::noinline, gnu::flatten]] void NearbyTerrain::clip(const Box& box, const Vec3& from, const Vec3& to,
                                                         Trace& trace) {
    if (dot(to - from, to - from) == 0) {
        if (overlaps(box, from)) trace = Trace::trapped_in({.is_terrain = true});
        return;
    }
    const Passage passage(box, from, to);
    any_along(box, from, to, [&](std::uint32_t position) {
        facet_at(position).clip(passage, trace);
        return false;
    });
}

[[gnu::noinline]] bool NearbyTerrain::overlaps(const Box& box, const Vec3& origin) {
    const Passage passage(box, origin, origin);
    return any_along(box, origin, origin, [&](std::uint32_t position) { return facet_at(position).overlaps(passage); });
}

[[gnu::noinline]] bool NearbyTerrain::is_near(const Box& box, const Vec3& from, const Vec3& to) {
    return any_along(box, from, to, [](std::uint32_t /*position*/) { return true; });
}

}  // namespace pmsim::source
