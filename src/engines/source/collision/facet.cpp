#include "engines/source/collision/facet.hpp"

#include <algorithm>
#include <bit>

#include "engines/source/unit.hpp"

namespace pmsim::source {
namespace {

constexpr float keep_off = narrow(clearance);
constexpr float never_enters = -99999.9F;

/// After the nine along the edges.
constexpr std::size_t face_place = 9;
// The groups of four planes: three that are slanted, and then the two sides of the bounds.
constexpr std::size_t low_side = 3;
constexpr std::size_t high_side = 4;

/// Those at right angles to the edge and to x, y and z.
std::array<Vec3, 3> normals_across(const Vec3& edge) {
    return {{{0, edge.z, -edge.y}, {-edge.z, 0, edge.x}, {edge.y, -edge.x, 0}}};
}

bool has_two_zeros(const Vec3& normal) {
    return static_cast<int>(normal.x == 0) + static_cast<int>(normal.y == 0) + static_cast<int>(normal.z == 0) >= 2;
}

/// How far the two ends of a sweep stand outside four planes.
struct Heights {
    Lanes start;
    Lanes end;

    [[nodiscard]] bool stay_outside_one() const { return any(lowest(start, end) > 0); }

    /// Where the sweep enters each plane. It must stay outside none.
    [[nodiscard]] Lanes entries() const {
        const LaneFlags enters = (start >= 0) & (end <= 0);
        if (!any(enters)) return Lanes{} + never_enters;
        const Lanes drop = start - end;
        return enters ? (drop == 0 ? Lanes{} : (start - keep_off) / drop) : Lanes{} + never_enters;
    }

    [[nodiscard]] LaneFlags leaves() const { return (end >= 0) & (start < end); }

    /// The least fraction at which it leaves one, or 1.
    [[nodiscard]] float exit() const {
        if (!any(leaves())) return 1;
        const Lanes exits = leaves() ? (start + keep_off) / (start - end) : Lanes{} + 1;
        return std::min({exits[0], exits[1], exits[2], exits[3]});
    }
};

bool is_parted_by_face(const Vec3& normal, float dist, const Box& box) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (normal[axis] == 1) return dist <= box.mins[axis] || dist >= box.maxs[axis];
    }
    Vec3 low = box.mins;
    Vec3 high = box.maxs;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (normal[axis] < 0) std::swap(low[axis], high[axis]);
    }
    return dot(normal, low) >= dist || dot(normal, high) < dist;
}

/// The corners are measured from the middle of the box.
bool is_parted_along(const Vec3& direction, const Triangle& corners, const Vec3& half_size) {
    const float reach = dot(magnitudes(direction), half_size);
    const auto [low, high] =
        std::minmax({dot(direction, corners[0]), dot(direction, corners[1]), dot(direction, corners[2])});
    return low > reach || high < -reach;
}

}  // namespace

[[gnu::noinline]] Facet::Facet(const Triangle& corners) : corners_(corners) {
    const Box bounds = bounds_of(corners);
    bounds_ = {to_lanes(bounds.mins, -1), to_lanes(bounds.maxs, 1)};
    const auto set_plane = [this](std::size_t place, const Vec3& normal, float dist) {
        slanted_[place / 4].set(place % 4, normal, dist);
    };
    const Vec3 face = unit(cross(corners[2] - corners[0], corners[1] - corners[0]));
    set_plane(face_place, face, dot(face, corners[0]));
    for (std::size_t axis = 0; axis < 3; ++axis) {
        for (std::size_t edge = 0; edge < 3; ++edge) {
            const Vec3 normal = unit(normals_across(corners[(edge + 1) % 3] - corners[edge])[axis]);
            if (has_two_zeros(normal)) continue;
            const float dist = dot(normal, corners[edge]);
            const bool faces_inward = dot(normal, corners[(edge + 2) % 3]) - dist >= keep_off;
            set_plane(3 * axis + edge, faces_inward ? -normal : normal, faces_inward ? -dist : dist);
        }
    }
}

void Facet::move_out(Lanes half_size) {
    moved_for_ = half_size;
    for (std::size_t group = 0; group < slanted_.size(); ++group)
        moved_dists_[group] = slanted_[group].dist_moved_out({to_vector(-half_size), to_vector(half_size)});
}

void Facet::clip(const Passage& passage, Trace& trace) {
    const auto& [half_size, centre, way] = passage;
    if (dot(normal_at(face_place), to_vector(way)) > keep_off) return;
    if (any(half_size != moved_for_)) [[unlikely]]
        move_out(half_size);
    std::array<Heights, 5> heights;  // NOLINT(*-member-init): each is set before it is read
    // The face, which is in the last of these, rules out most sweeps.
    for (const std::size_t group : {2, 1, 0}) {
        heights[group] = {slanted_[group].dot(to_vector(centre)) - moved_dists_[group],
                          slanted_[group].dot(to_vector(centre + way)) - moved_dists_[group]};
        if (heights[group].stay_outside_one()) return;
    }
    const Lanes below = (bounds_.mins - half_size) - centre;
    const Lanes above = centre - (bounds_.maxs + half_size);
    heights[low_side] = {below, below - way};
    heights[high_side] = {above, above + way};
    if (heights[low_side].stay_outside_one() || heights[high_side].stay_outside_one()) return;

    std::array<Lanes, 5> entries;  // NOLINT(*-member-init): the same
    Lanes latest = Lanes{} + never_enters;
    for (std::size_t group = 0; group < heights.size(); ++group) {
        entries[group] = heights[group].entries();
        latest = highest(entries[group], latest);
    }
    const float entry = std::max(std::max(latest[0], latest[1]), std::max(latest[2], latest[3]));
    if (entry == never_enters || !(entry < trace.fraction)) return;
    LaneFlags ends_outside{};
    for (const Heights& group : heights) ends_outside |= group.leaves();
    if (any(ends_outside)) {
        float exit = 1;
        for (const Heights& group : heights) exit = std::min(exit, group.exit());
        if (!(entry < exit || std::abs(entry - exit) < 0.001F)) return;
    }

    trace.fraction = std::max(entry, 0.0F);
    trace.obstacle = {.is_terrain = true};
    // A tie goes to the axial planes, from z to x, and then to the first of the others.
    const auto winners = [&](std::size_t group) { return bits_of(entries[group] == entry); };
    if (const unsigned axial = winners(low_side) | winners(high_side); axial != 0) {
        const auto axis = static_cast<std::size_t>(std::bit_width(axial) - 1);
        trace.normal = {};
        trace.normal[axis] = entries[low_side][axis] == entry ? -1 : 1;
    } else {
        trace.normal = normal_at(std::countr_zero(winners(0) | winners(1) << 4 | winners(2) << 8));
    }
}

bool Facet::overlaps(const Passage& passage) const {
    const Vec3 high = to_vector(passage.centre + passage.half_size);
    const Vec3 middle = centre_of({to_vector(passage.centre - passage.half_size), high});
    const Vec3 half_size = high - middle;
    if (is_parted_by_face(normal_at(face_place), slanted_[face_place / 4].dist[face_place % 4],
                          {middle - half_size, middle + half_size}))
        return false;
    const Triangle corners{corners_[0] - middle, corners_[2] - middle, corners_[1] - middle};
    if (!touches(bounds_of(corners), {-half_size, half_size})) return false;
    for (std::size_t edge = 0; edge < 3; ++edge) {
        for (const Vec3& normal : normals_across(corners[(edge + 1) % 3] - corners[edge])) {
            if (is_parted_along(normal, corners, half_size)) return false;
        }
    }
    return true;
}

}  // namespace pmsim::source
