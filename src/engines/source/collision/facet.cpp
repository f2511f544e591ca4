#include "engines/source/collision/facet.hpp"

#include "engines/source/unit.hpp"

namespace pmsim::source {
namespace {

constexpr float keep_off = narrow(clearance);
constexpr float never_enters = -99999.9F;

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

    [[nodiscard]] bool stay_outside_one() const { return any((start > 0) & (end > 0)); }

    /// Lowers `exits` to where the sweep leaves each plane, and returns where it enters each.
    Lanes entries(Lanes& exits) const {
        constexpr Lanes zero{};
        const LaneFlags enters = (start >= 0) & (end <= 0);
        const LaneFlags leaves = ~enters & ((start >= 0) | (end >= 0));
        const Lanes drop = start - end;
        const Lanes crossing = (start + (enters ? zero - keep_off : zero + keep_off)) / (drop == 0 ? zero + 1 : drop);
        exits = (leaves & (crossing < exits)) ? crossing : exits;
        return enters ? (drop == 0 ? zero : crossing) : zero + never_enters;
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

Facet::Facet(const Triangle& corners) : corners_(corners) {
    const Box bounds = bounds_of(corners);
    bounds_ = {to_lanes(bounds.mins, -1), to_lanes(bounds.maxs, 1)};
    const Vec3 face = unit(cross(corners[2] - corners[0], corners[1] - corners[0]));
    add_plane(face, dot(face, corners[0]));
    for (std::size_t axis = 0; axis < 3; ++axis) {
        for (std::size_t edge = 0; edge < 3; ++edge) {
            const Vec3 normal = unit(normals_across(corners[(edge + 1) % 3] - corners[edge])[axis]);
            if (has_two_zeros(normal)) continue;
            const float dist = dot(normal, corners[edge]);
            const bool faces_inward = dot(normal, corners[(edge + 2) % 3]) - dist >= keep_off;
            add_plane(faces_inward ? -normal : normal, faces_inward ? -dist : dist);
        }
    }
}

void Facet::add_plane(const Vec3& normal, float dist) {
    Planes& planes = slanted_[slanted_count_ / 4];
    const std::size_t lane = slanted_count_++ % 4;
    planes.x[lane] = normal.x;
    planes.y[lane] = normal.y;
    planes.z[lane] = normal.z;
    planes.dist[lane] = dist;
}

Vec3 Facet::normal_at(std::size_t place) const {
    const Planes& planes = slanted_[place / 4];
    return {planes.x[place % 4], planes.y[place % 4], planes.z[place % 4]};
}

void Facet::clip(const Passage& passage, Trace& trace) const {
    const auto& [half_size, centre, way] = passage;
    if (dot(normal_at(0), way) > keep_off) return;
    const Vec3 end = centre + way;
    std::array<Heights, 5> heights;  // NOLINT(*-member-init): each is set before it is read
    for (std::size_t group = 0; group < slanted_.size(); ++group) {
        const auto& [x, y, z, dist] = slanted_[group];
        const Lanes moved =
            dist + (magnitudes(x) * half_size.x + magnitudes(y) * half_size.y + magnitudes(z) * half_size.z);
        heights[group] = {x * centre.x + y * centre.y + z * centre.z - moved,
                          x * end.x + y * end.y + z * end.z - moved};
        if (heights[group].stay_outside_one()) return;
    }
    const Lanes below = (bounds_.mins - to_lanes(half_size)) - to_lanes(centre);
    const Lanes above = to_lanes(centre) - (bounds_.maxs + to_lanes(half_size));
    heights[3] = {below, below - to_lanes(way)};
    heights[4] = {above, above + to_lanes(way)};
    if (heights[3].stay_outside_one() || heights[4].stay_outside_one()) return;

    std::array<Lanes, 5> entries;  // NOLINT(*-member-init): the same
    Lanes latest = Lanes{} + never_enters;
    Lanes exits = Lanes{} + 1;
    for (std::size_t group = 0; group < heights.size(); ++group) {
        entries[group] = heights[group].entries(exits);
        latest = entries[group] > latest ? entries[group] : latest;
    }
    const float entry = std::max(std::max(latest[0], latest[1]), std::max(latest[2], latest[3]));
    const float exit = std::min(std::min(exits[0], exits[1]), std::min(exits[2], exits[3]));
    if (entry == never_enters || !(entry < trace.fraction) || !(entry < exit || std::abs(entry - exit) < 0.001F))
        return;

    trace.fraction = std::max(entry, 0.0F);
    trace.obstacle = {.is_terrain = true};
    for (const std::size_t axis : {2, 1, 0}) {
        if (entries[3][axis] != entry && entries[4][axis] != entry) continue;
        trace.normal = {};
        trace.normal[axis] = entries[3][axis] == entry ? -1 : 1;
        return;
    }
    std::size_t place = 1;
    while (place < slanted_count_ && entries[place / 4][place % 4] != entry) ++place;
    trace.normal = normal_at(place % slanted_count_);
}

bool Facet::overlaps(const Passage& passage) const {
    const Vec3 high = passage.centre + passage.half_size;
    const Vec3 middle = centre_of({passage.centre - passage.half_size, high});
    const Vec3 half_size = high - middle;
    if (is_parted_by_face(normal_at(0), slanted_[0].dist[0], {middle - half_size, middle + half_size})) return false;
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
