#include "view/world/face.hpp"

#include "engines/goldsrc/collision/basis.hpp"
#include "math/arithmetic.hpp"

namespace pmsim::view {
namespace {

/// `home` is the origin of the face's entity in the file.
Face placed_face(Face face, const Vec3& home, const Placement& placement) {
    const goldsrc::Basis basis = goldsrc::Basis::of(placement.angles);
    const auto place = [&](const Vec3& point) { return placement.origin + basis.outward(point - home); };
    for (Vec3& corner : face.corners) corner = place(corner);
    const auto [low, high] = face.owner;
    face.owner = {place(low), place(low)};
    for (int bits = 1; bits < 8; ++bits) {
        const Vec3 corner = place(
            {((bits & 1) != 0 ? high : low).x, ((bits & 2) != 0 ? high : low).y, ((bits & 4) != 0 ? high : low).z});
        face.owner = joined(face.owner, {corner, corner});
    }
    return face;
}

}  // namespace

Holder holder_of(const Volume& volume) {
    return volume.owner == Owner::scenario ? Holder(volume.name) : Holder(volume.site);
}

Vec3d area_vector(std::span<const Vec3> corners) {
    Vec3d sum;
    const Vec3d apex = widen(corners.front());
    for (std::size_t i = 2; i < corners.size(); ++i)
        sum += cross(widen(corners[i - 1]) - apex, widen(corners[i]) - apex);
    return sum / 2;
}

Box bounds_of_corners(std::span<const Vec3> corners) {
    Box bounds{corners.front(), corners.front()};
    for (const Vec3& corner : corners) bounds = joined(bounds, {corner, corner});
    return bounds;
}

std::vector<Face> placed_faces(const Faces& world, const std::map<std::uint32_t, Placement>& placements) {
    std::vector<Face> faces;
    for (const Face& face : world.list) {
        const auto found = face.entity ? placements.find(*face.entity) : placements.end();
        if (found == placements.end()) {
            faces.push_back(face);
        } else if (const auto& [entity, placement] = *found; placement.is_shown) {
            faces.push_back(placed_face(face, world.origins.at(entity), placement));
        }
    }
    return faces;
}

}  // namespace pmsim::view
