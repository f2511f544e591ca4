#include "formats/map/source/displacements.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

namespace pmsim::maps::vbsp {
namespace {

using Quad = std::array<Vec3, 4>;

/// The lumps that only displacements need.
class Sheets {
public:
    explicit Sheets(File& file)
        : offsets_(file.records({33, "displacement offset", 20})),
          faces_(file.records({7, "face", 56})),
          face_edges_(file.records({13, "face edge", 4})),
          edges_(file.records({12, "edge", 4})),
          vertices_(file.records({3, "vertex", 12})) {
        // A map that was lit only for high dynamic range has its faces there.
        if (faces_.count() == 0) faces_ = file.records({58, "face", 56});
    }

    /// The corners of its face, from the one nearest to its start.
    [[nodiscard]] Quad corners_of(const Bytes& displacement) const {
        const Bytes face = faces_[displacement.u16(36)];
        if (face.i16(8) != 4) throw Error(fmt::format("expected its face to have 4 corners, found {}", face.i16(8)));
        Quad corners;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const std::int64_t edge = face_edges_[face.i32(4) + static_cast<std::int64_t>(i)].i32(0);
            corners[i] = vertices_[edge >= 0 ? edges_[edge].u16(0) : edges_[-edge].u16(2)].vector(0);
        }
        const Vec3 start = displacement.vector(0);
        const auto distance = [&](const Vec3& corner) { return dot(corner - start, corner - start); };
        std::ranges::rotate(corners, std::ranges::min_element(corners, {}, distance));
        return corners;
    }

    void check_offsets(const Bytes& displacement, int cells) const {
        offsets_.check(displacement.i32(12), std::int64_t{cells + 1} * (cells + 1));
    }

    /// A row after another.
    [[nodiscard]] std::vector<Vec3> points_of(const Bytes& displacement, const Quad& corners, int cells) const {
        const auto part_way = [cells](const Vec3& from, const Vec3& to, int steps) {
            return (to - from) / static_cast<float>(cells) * static_cast<float>(steps) + from;
        };
        std::vector<Vec3> points;
        for (int i = 0; i <= cells; ++i) {
            for (int j = 0; j <= cells; ++j) {
                const Bytes offset = offsets_[displacement.i32(12) + static_cast<std::int64_t>(points.size())];
                const Vec3 flat = part_way(part_way(corners[0], corners[1], i), part_way(corners[3], corners[2], i), j);
                points.push_back(flat + offset.vector(0) * offset.f32(12));
                if (!is_within_limit(points.back()))
                    throw Error(fmt::format("expected each of its points to be {}", within_limit_wanted));
            }
        }
        return points;
    }

private:
    Lump offsets_;
    Lump faces_;
    Lump face_edges_;
    Lump edges_;
    Lump vertices_;
};

int cells_along(const Bytes& displacement) {
    const std::int32_t power = displacement.i32(20);
    if (power < 2 || power > 4) throw Error(fmt::format("expected a power from 2 to 4, found {}", power));
    return 1 << power;
}

bool collides(const Bytes& displacement, std::uint32_t contents) {
    constexpr std::uint32_t no_hull_collision = 0x80000004;
    const auto flags = static_cast<std::uint32_t>(displacement.i32(24));
    return (static_cast<std::uint32_t>(displacement.i32(32)) & contents) != 0 &&
           (flags & no_hull_collision) != no_hull_collision;
}

/// Bits 0, 2, 4 and 6, closed up.
int even_bits(int number) { return (number & 1) | (number >> 1 & 2) | (number >> 2 & 4) | (number >> 3 & 8); }

/// The game keeps the cells in a tree of quarters, so their order interleaves the bits of the row and the column.
void add_triangles(const std::vector<Vec3>& points, int cells, std::vector<Triangle>& triangles) {
    const int width = cells + 1;
    const auto add = [&](int a, int b, int c) { triangles.push_back({points[a], points[b], points[c]}); };
    for (int rank = 0; rank < cells * cells; ++rank) {
        const int k = even_bits(rank >> 1) * width + even_bits(rank);
        if (k % 2 == 0) {
            add(k, k + width, k + width + 1);
            add(k, k + width + 1, k + 1);
        } else {
            add(k, k + width, k + 1);
            add(k + 1, k + width, k + width + 1);
        }
    }
}

template <class Work>
void for_each_displacement(const Lump& records, Work work) {
    for (std::int64_t i = 0; i < records.count(); ++i)
        in_place(fmt::format("displacement {}", i), [&] { work(records[i], cells_along(records[i])); });
}

}  // namespace

Displacements read_displacements(File& file, std::uint32_t contents) {
    const Lump records = file.records({26, "displacement", 176});
    if (records.count() == 0) return {};
    std::size_t triangle_count = 0;
    for_each_displacement(records, [&](const Bytes& record, int cells) {
        if (collides(record, contents)) triangle_count += std::size_t{2} * cells * cells;
    });
    if (triangle_count > limits::triangles)
        throw Error(fmt::format("the displacements are past the limit of {} triangles", limits::triangles));

    const Sheets sheets(file);
    Displacements found;
    found.triangles.reserve(triangle_count);
    for_each_displacement(records, [&](const Bytes& record, int cells) {
        const Quad corners = sheets.corners_of(record);
        sheets.check_offsets(record, cells);
        if (!collides(record, contents)) return;
        add_triangles(sheets.points_of(record, corners, cells), cells, found.triangles);
        ++found.count;
    });
    return found;
}

}  // namespace pmsim::maps::vbsp
