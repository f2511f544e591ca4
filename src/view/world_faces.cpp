#include "view/world_faces.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "formats/text/files.hpp"
#include "math/arithmetic.hpp"
#include "math/functions.hpp"
#include "view/map_faces.hpp"
#include "world/polytope.hpp"
#include "world/world.hpp"

namespace pmsim::view {
namespace {

/// About 5 MB of a page.
constexpr std::size_t most_faces = 70'000;

struct Piece {
    const Shape* shape;
    Face::Kind kind;
    double distance = 0;
};

template <class Item>
void add_pieces(const Layer<Item>& layer, Face::Kind kind, bool has_ducked_hull, std::vector<Piece>& pieces) {
    for (const Volume& volume : layer.items()) {
        const bool acts = has_ducked_hull ? volume.meets_player() : volume.hulls.has(Hull::standing);
        if (!volume.model && acts) pieces.push_back({&volume.shape, kind});
    }
}

/// Measured to a few hundred of the path's points, which is near enough to choose by.
double distance_to_path(const Box64& box, const std::vector<Vec3d>& path, double scale) {
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t i = 0; i < path.size(); i += path.size() / 256 + 1) {
        const Vec3d point = path[i] / scale;
        const Vec3d gap = point - highest(box.mins, lowest(box.maxs, point));
        least = std::min(least, dot(gap, gap));
    }
    return least;
}

void sort_anticlockwise(std::vector<Vec3d>& rim, const Vec3d& normal) {
    Vec3d centre;
    for (const Vec3d& corner : rim) centre += corner / static_cast<double>(rim.size());
    const Vec3d across = rim.front() - centre;
    const Vec3d along = cross(normal, across);
    std::ranges::stable_sort(rim, {}, [&](const Vec3d& corner) {
        return math::atan2(dot(corner - centre, along), dot(corner - centre, across));
    });
}

void add_shape_faces(const Piece& piece, double scale, std::vector<Face>& faces) {
    const Shape& shape = *piece.shape;
    std::vector<Plane> planes(shape.slanted.begin(), shape.slanted.begin() + static_cast<long>(shape.face_count));
    for (int side = 0; side < 6; ++side) planes.push_back(bounding_plane(shape.bounds, static_cast<Direction>(side)));
    const std::vector<Vec3d> corners = corners_of(planes);
    for (const Plane& plane : planes) {
        std::vector<Vec3d> rim;
        std::ranges::copy_if(corners, std::back_inserter(rim), [&](const Vec3d& point) { return is_on(plane, point); });
        if (rim.size() < 3) continue;
        sort_anticlockwise(rim, plane.normal);
        Face face{piece.kind, {}, narrow(Box64{shape.bounds.mins * scale, shape.bounds.maxs * scale})};
        for (const Vec3d& corner : rim) face.corners.push_back(narrow(corner * scale));
        faces.push_back(std::move(face));
    }
}

std::optional<Face::Kind> drawn_kind(MapFace::Kind kind) {
    switch (kind) {
        case MapFace::Kind::solid: return Face::Kind::surface;
        case MapFace::Kind::water: return Face::Kind::water;
        case MapFace::Kind::ladder: return Face::Kind::ladder;
        case MapFace::Kind::trigger: return Face::Kind::trigger;
        default: return std::nullopt;
    }
}

void add_map_faces(const std::string& file, std::vector<Face>& faces) {
    for (MapFace& face : load_bsp_faces(file)) {
        Box bounds{face.corners.front(), face.corners.front()};
        for (const Vec3& corner : face.corners) bounds = joined(bounds, {corner, corner});
        if (const auto kind = drawn_kind(face.kind)) faces.push_back({*kind, std::move(face.corners), bounds});
    }
}

}  // namespace

Faces world_faces(const Scenario& scenario, const std::vector<Vec3d>& path) {
    Faces faces;
    for (const std::string& file : scenario.files) {
        if (has_extension(file, ".bsp")) add_map_faces(file, faces.list);
    }

    const World& world = *scenario.setup.world;
    const double scale = scenario.engine->units_per_length;
    const bool has_ducked_hull = scenario.engine->has(Feature::stance_hulls);
    std::vector<Piece> pieces;
    add_pieces(world.solids, Face::Kind::brush, has_ducked_hull, pieces);
    add_pieces(world.liquids, Face::Kind::water, has_ducked_hull, pieces);
    add_pieces(world.ladders, Face::Kind::ladder, has_ducked_hull, pieces);
    add_pieces(world.triggers, Face::Kind::trigger, has_ducked_hull, pieces);
    std::size_t planes = faces.list.size();
    for (const Piece& piece : pieces) planes += 6 + piece.shape->face_count;
    if (planes > most_faces) {
        for (Piece& piece : pieces) piece.distance = distance_to_path(piece.shape->bounds, path, scale);
        std::ranges::stable_sort(pieces, {}, &Piece::distance);
    }
    for (const Piece& piece : pieces) {
        faces.is_partial = faces.list.size() >= most_faces;
        if (faces.is_partial) break;
        add_shape_faces(piece, scale, faces.list);
    }
    return faces;
}

}  // namespace pmsim::view
