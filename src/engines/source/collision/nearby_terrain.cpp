#include "engines/source/collision/nearby_terrain.hpp"

#include <algorithm>

namespace pmsim::source {
namespace {

/// Less than that of the brushes, because triangles lie much closer together.
constexpr float terrain_margin = 32;
constexpr std::size_t kept_facets = 128;

}  // namespace

LaneBox NearbyTerrain::cover(const Box& box, const Vec3& from, const Vec3& to) {
    const LaneBox path = spanning(to_lanes(from), to_lanes(to));
    const LaneBox swept{path.mins + to_lanes(box.mins), path.maxs + to_lanes(box.maxs)};
    if (!vicinity_.covers(swept)) [[unlikely]]
        gather(swept);
    return swept;
}

[[gnu::noinline]] void NearbyTerrain::gather(const LaneBox& swept) {
    const Box region = vicinity_.move_to(to_vector(swept.mins), to_vector(swept.maxs),
                                         {terrain_margin, terrain_margin, terrain_margin});
    const Vec3 slack = region.maxs - vicinity_.covered().maxs;
    candidates_.clear();
    terrain_->for_each_touching(region, scratch_, [&](std::uint32_t position, const Box& bounds) {
        candidates_.push_back({to_lanes(grown(bounds, slack)), position});
    });
    if (!candidates_.empty()) facets_.resize(kept_facets);
}

const Facet& NearbyTerrain::facet_at(std::uint32_t position) {
    KeptFacet& kept = facets_[position % kept_facets];
    if (kept.position != position) [[unlikely]]
        kept = {position, Facet(terrain_->triangles()[position])};
    return kept.facet;
}

[[gnu::noinline]] void NearbyTerrain::clip(const Box& box, const Vec3& from, const Vec3& to, Trace& trace) {
    const LaneBox swept = cover(box, from, to);
    const Passage passage(box, from, to);
    if (dot(passage.way, passage.way) == 0) {
        if (overlaps_any(swept, passage)) trace = Trace::trapped_in({.is_terrain = true});
        return;
    }
    for (const Candidate& candidate : candidates_) {
        if (touches(candidate.reach, swept)) facet_at(candidate.position).clip(passage, trace);
    }
}

[[gnu::noinline]] bool NearbyTerrain::overlaps(const Box& box, const Vec3& origin) {
    return overlaps_any(cover(box, origin, origin), {box, origin, origin});
}

bool NearbyTerrain::overlaps_any(const LaneBox& swept, const Passage& passage) {
    return std::ranges::any_of(candidates_, [&](const Candidate& candidate) {
        return touches(candidate.reach, swept) && facet_at(candidate.position).overlaps(passage);
    });
}

[[gnu::noinline]] bool NearbyTerrain::is_near(const Box& box, const Vec3& from, const Vec3& to) {
    const LaneBox swept = cover(box, from, to);
    return std::ranges::any_of(candidates_,
                               [&](const Candidate& candidate) { return touches(candidate.reach, swept); });
}

}  // namespace pmsim::source
