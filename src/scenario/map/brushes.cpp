#include "scenario/map/brushes.hpp"

#include <algorithm>

#include "pmsim/core/error.hpp"

#include "math/arithmetic.hpp"
#include "scenario/map/textures.hpp"
#include "world/polytope.hpp"

namespace pmsim::maps {
namespace {

/// The position of an axial face's plane in its shape's full list.
std::size_t axial_position(const Vec3d& normal) {
    std::size_t axis = 0;
    while (normal[axis] == 0) ++axis;
    return 2 * axis + (normal[axis] > 0 ? 0 : 1);
}

std::optional<Volume> volume_of(const Brush& brush, double scale, Omissions& omissions) {
    const bool all_stay = std::ranges::any_of(brush.faces, keeps_brush_in_place, &Face::texture);
    Volume volume;
    std::vector<Plane> planes;
    std::size_t next_slanted = axial_plane_count;
    for (const Face& face : brush.faces) {
        const auto& [a, b, c] = face.points;
        const Vec3d normal = cross(a - b, c - b);
        // Points on a line that are written in decimals leave a normal of rounding errors.
        if (!(length(normal) > 1e-10 * length(a - b) * length(c - b))) {
            omissions.warn(face.line, "skipped a face whose points lie on a line");
            continue;
        }
        planes.push_back({normal, dot(normal, a) * scale});
        const std::size_t position = is_axial(normal) ? axial_position(normal) : next_slanted++;
        if (all_stay || stays_in_place(face.texture))
            volume.unmoved_planes.push_back(static_cast<std::uint16_t>(position));
    }
    std::ranges::sort(volume.unmoved_planes);
    try {
        volume.shape = make_intersection(planes);
    } catch (const Error&) {
        omissions.warn(brush.line, "skipped a brush that has no volume or is not closed");
        return std::nullopt;
    }
    return volume;
}

}  // namespace

std::vector<BuiltBrush> build_brushes(const Entity& entity, double scale, Omissions& omissions) {
    const bool is_passable = entity.whole("zhlt_noclip") != 0;
    std::vector<BuiltBrush> built;
    for (const Brush& brush : entity.brushes) {
        const Treatment treatment = treatment_of(brush, is_passable);
        std::optional<Volume> volume = treatment.hulls.any() ? volume_of(brush, scale, omissions) : std::nullopt;
        if (!volume) continue;
        volume->hulls = treatment.hulls;
        built.push_back({std::move(*volume), treatment.contents, brush.line});
    }
    return built;
}

std::optional<Vec3d> find_hinge(const Entity& entity, double scale, Omissions& omissions) {
    const auto hinge = std::ranges::find_if(entity.brushes, is_hinge);
    const std::optional<Volume> volume =
        hinge != entity.brushes.end() ? volume_of(*hinge, scale, omissions) : std::nullopt;
    if (!volume) return std::nullopt;
    return (volume->shape.bounds.mins + volume->shape.bounds.maxs) * 0.5;
}

}  // namespace pmsim::maps
