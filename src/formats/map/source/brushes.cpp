#include "formats/map/source/brushes.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "math/arithmetic.hpp"

namespace pmsim::maps::vbsp {
namespace {

// Models may share nodes, leaves may share lists and brushes may share sides, so a small file could ask for any work.
constexpr std::int64_t most_steps = 1 << 24;
constexpr std::int64_t most_planes = 1 << 22;

/// Finds the brushes under a root. It keeps its own stack, as a tree may be of any depth.
class TreeWalker {
public:
    TreeWalker(File& file, const Lump& brushes)
        : nodes_(file.nodes()),
          leaves_(file.leaves()),
          leaf_brushes_(file.records({17, "leaf brush", 2})),
          brushes_(brushes),
          node_marks_(nodes_.count()),
          leaf_walks_(leaves_.count()),
          brush_walks_(UINT16_MAX + 1) {}

    std::vector<std::uint16_t> brushes_under(std::int64_t root) {
        ++walk_;
        found_.clear();
        visit(root);
        while (!path_.empty()) {
            const std::int64_t node = path_.back();
            Mark& mark = node_marks_[node];
            if (mark.children_visited < 2) {
                visit(nodes_[node].i32(4 + 4 * mark.children_visited++));
            } else {
                mark.is_on_path = false;
                path_.pop_back();
            }
        }
        std::ranges::sort(found_);
        return found_;
    }

private:
    struct Mark {
        std::uint32_t walk = 0;
        std::uint8_t children_visited = 0;
        bool is_on_path = false;
    };

    void visit(std::int64_t link) {
        spend(1);
        if (link < 0) return visit_leaf(-1 - link);
        nodes_.check(link);
        Mark& mark = node_marks_[link];
        if (mark.is_on_path) throw Error(fmt::format("the tree loops: node {} lies under itself", link));
        if (mark.walk == walk_) return;
        mark = {walk_, 0, true};
        path_.push_back(link);
    }

    void visit_leaf(std::int64_t number) {
        const Bytes leaf = leaves_[number];
        if (std::exchange(leaf_walks_[number], walk_) == walk_) return;
        spend(leaf.u16(26));
        for (std::int64_t i = leaf.u16(24); i < leaf.u16(24) + leaf.u16(26); ++i) {
            const std::uint16_t brush = leaf_brushes_[i].u16(0);
            if (std::exchange(brush_walks_[brush], walk_) != walk_ && brushes_[brush].i32(4) != 0)
                found_.push_back(brush);
        }
    }

    void spend(std::int64_t steps) {
        steps_ += steps;
        if (steps_ > most_steps)
            throw Error(fmt::format("the models' trees are past the limit of {} nodes and brushes", most_steps));
    }

    Lump nodes_;
    Lump leaves_;
    Lump leaf_brushes_;
    Lump brushes_;
    // The last walk that met each.
    std::vector<Mark> node_marks_;
    std::vector<std::uint32_t> leaf_walks_;
    std::vector<std::uint32_t> brush_walks_;
    std::uint32_t walk_ = 0;
    std::int64_t steps_ = 0;
    std::vector<std::int64_t> path_;
    std::vector<std::uint16_t> found_;
};

/// Which of -x, +x, -y, +y, -z and +z it is, if any. That is the order of a compiled brush's first planes.
std::optional<std::size_t> axial_place(const Vec3d& normal) {
    for (std::size_t place = 0; place < axial_plane_count; ++place) {
        Vec3d axial;
        axial[place / 2] = place % 2 == 0 ? -1 : 1;
        if (normal == axial) return place;
    }
    return std::nullopt;
}

Shape shape_of(std::vector<Plane> planes, std::size_t face_count) {
    constexpr double far = 4 * limits::magnitude;
    Box64 bounds{{-far, -far, -far}, {far, far, far}};
    std::size_t in_order = 0;
    for (std::size_t i = 0; i < planes.size(); ++i) {
        const std::optional<std::size_t> place = axial_place(planes[i].normal);
        if (!place || in_order == axial_plane_count) continue;
        if (place == i) ++in_order;
        const std::size_t axis = *place / 2;
        if (*place % 2 == 0) bounds.mins[axis] = std::max(bounds.mins[axis], -planes[i].dist);
        if (*place % 2 == 1) bounds.maxs[axis] = std::min(bounds.maxs[axis], planes[i].dist);
    }
    // Another tool's order of planes is kept, within bounds that are too wide to decide a sweep.
    if (in_order < axial_plane_count) return {grown(bounds, {16, 16, 16}), std::move(planes), face_count};
    planes.erase(planes.begin(), planes.begin() + axial_plane_count);
    return {bounds, std::move(planes), std::max(face_count, axial_plane_count) - axial_plane_count};
}

}  // namespace

BrushList::BrushList(File& file)
    : planes_(file.planes()), sides_(file.records({19, "brush side", 8})), brushes_(file.records({18, "brush", 12})) {
    const Lump models = file.models();
    for (std::int64_t side = 0; side < sides_.count(); ++side) planes_.check(sides_[side].u16(0));
    for (std::int64_t brush = 0; brush < brushes_.count(); ++brush)
        sides_.check(brushes_[brush].i32(0), brushes_[brush].i32(4));
    TreeWalker walker(file, brushes_);
    by_model_.reserve(models.count());
    for (std::int64_t model = 0; model < models.count(); ++model)
        by_model_.push_back(walker.brushes_under(models[model].i32(36)));
}

Shape BrushList::shape(std::uint16_t brush) {
    const std::int64_t first = brushes_[brush].i32(0);
    const std::int64_t count = brushes_[brush].i32(4);
    planes_given_ += count;
    if (planes_given_ > most_planes)
        throw Error(fmt::format("the brushes are past the limit of {} planes", most_planes));
    std::vector<Plane> planes;
    planes.reserve(count);
    std::size_t face_count = 0;
    for (std::int64_t i = first; i < first + count; ++i) {
        const Bytes side = sides_[i];
        const Bytes stored = planes_[side.u16(0)];
        const Plane& plane = planes.emplace_back(Plane{widen(stored.vector(0)), widen(stored.f32(12))});
        if (!is_within_limit(plane.normal) || !is_within_limit(plane.dist))
            throw Error(fmt::format("plane {}: expected its numbers to be {}", side.u16(0), within_limit_wanted));
        // The compiler marks the bevels, and adds those along the edges after every face.
        if (side.u8(6) == 0) face_count = planes.size();
    }
    if (face_count > limits::planes_in_shape) {
        throw Error(fmt::format("brush {} is past the limit of {} planes, not counting its bevels", brush,
                                limits::planes_in_shape));
    }
    return shape_of(std::move(planes), face_count);
}

}  // namespace pmsim::maps::vbsp
