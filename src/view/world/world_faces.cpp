#include "view/world/world_faces.hpp"

#include <algorithm>
#include <deque>
#include <limits>
#include <span>
#include <utility>

#include "core/in_place.hpp"
#include "formats/text/files.hpp"
#include "math/arithmetic.hpp"
#include "math/functions.hpp"
#include "view/world/drawn_entity.hpp"
#include "view/world/map_faces.hpp"
#include "view/world/open_space.hpp"
#include "world/polytope.hpp"
#include "world/world.hpp"

namespace pmsim::view {
namespace {

struct Piece {
    const Shape* shape = nullptr;
    Face::Kind kind = Face::Kind::brush;
    Holder holder;
    std::optional<std::uint32_t> entity;
    std::span<const Triangle> triangles;  ///< In place of the shape.
    double distance = 0;

    [[nodiscard]] std::size_t most_faces() const {
        return shape != nullptr ? axial_plane_count + shape->face_count : triangles.size();
    }

    [[nodiscard]] Box64 bounds() const {
        if (shape != nullptr) return shape->bounds;
        return widen(joined(bounds_of(triangles.front()), bounds_of(triangles.back())));
    }
};

void add_terrain_pieces(std::span<const Triangle> triangles, std::vector<Piece>& pieces) {
    // Four cells by four, which is the smallest displacement.
    constexpr std::size_t piece_size = 32;
    for (std::size_t first = 0; first < triangles.size(); first += piece_size) {
        const std::size_t size = std::min(piece_size, triangles.size() - first);
        pieces.push_back({.kind = Face::Kind::terrain, .triangles = triangles.subspan(first, size)});
    }
}

template <class Item>
void add_pieces(const Layer<Item>& layer, Face::Kind kind, bool has_ducked_hull, std::vector<Piece>& pieces) {
    for (const Volume& volume : layer.items()) {
        const bool acts = has_ducked_hull ? volume.meets_player() : volume.hulls.has(Hull::standing);
        if (!volume.model && acts) pieces.push_back({&volume.shape, kind, holder_of(volume)});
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
        Face face{piece.kind,
                  {},
                  narrow(Box64{shape.bounds.mins * scale, shape.bounds.maxs * scale}),
                  piece.entity,
                  piece.holder};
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

void add_map_faces(const std::string& file, const EntityList* live, std::vector<Face>& faces) {
    for (MapFace& face : load_bsp_faces(file, live)) {
        const Box bounds = bounds_of_corners(face.corners);
        if (const auto kind = drawn_kind(face.kind))
            faces.push_back({*kind, std::move(face.corners), bounds, face.entity, face.site});
    }
}

/// Leaves a Source map's brushes only the faces that can be seen from inside it, and takes away their backs. The eye
/// then passes through the nearer walls, as it does in a GoldSrc map.
void open_up_brushes(const std::string& file, std::vector<Face>& faces) {
    std::string bytes = read_bytes(file);
    in_place(display_name(file), [&] {
        OpenSpace open(std::move(bytes));
        const auto is_of_map = [](const Face& face) {
            return face.kind == Face::Kind::brush && std::holds_alternative<std::uint32_t>(face.holder);
        };
        std::erase_if(faces, [&](const Face& face) { return is_of_map(face) && !open.lies_before(face.corners); });
        for (Face& face : faces) {
            if (is_of_map(face)) face.kind = Face::Kind::surface;
        }
    });
}

/// A `.map`'s brushes, and the box that a crate is to the player. `shapes` gets them, where the file has them.
void add_entity_pieces(std::span<const MapEntity> entities, std::deque<Shape>& shapes, std::vector<Piece>& pieces) {
    for (std::uint32_t position = 0; position < entities.size(); ++position) {
        const MapEntity& entity = entities[position];
        const std::optional<MapFace::Kind> role = drawn_as(entity);
        if (!role) continue;
        const Face::Kind kind = role == MapFace::Kind::solid ? Face::Kind::brush : drawn_kind(*role).value();
        const auto add_shape = [&](const Shape& shape) {
            pieces.push_back(
                {&shapes.emplace_back(shifted(shape, widen(entity.origin))), kind, entity.number, position});
        };
        if (entity.kind == EntityClass::crate) {
            add_shape({widen(entity.model->bounds)});
            continue;
        }
        for (const Volume& part : entity.model->parts.items()) {
            if (!part.model && part.meets_player()) add_shape(part.shape);
        }
    }
}

}  // namespace

Faces world_faces(const Scenario& scenario, const std::vector<Vec3d>& path, std::size_t most_faces) {
    const World& world = *scenario.setup.world;
    const std::span<const MapEntity> entities = all_or_none(world.entities);
    Faces faces;
    // A Source map is made of shapes, like a scenario's own world.
    const bool has_trees = scenario.engine->can.compiled_maps == CompiledMaps::goldsrc;
    const auto compiled =
        std::ranges::find_if(scenario.files, [](const std::string& file) { return has_extension(file, ".bsp"); });
    if (compiled != scenario.files.end() && has_trees) add_map_faces(*compiled, world.entities.get(), faces.list);

    const double scale = scenario.engine->units_per_length;
    const bool has_ducked_hull = scenario.engine->has(Feature::stance_hulls);
    std::vector<Piece> pieces;
    add_pieces(world.solids, Face::Kind::brush, has_ducked_hull, pieces);
    add_pieces(world.liquids, Face::Kind::water, has_ducked_hull, pieces);
    add_pieces(world.ladders, Face::Kind::ladder, has_ducked_hull, pieces);
    add_pieces(world.triggers, Face::Kind::trigger, has_ducked_hull, pieces);
    if (world.terrain) add_terrain_pieces(world.terrain->triangles(), pieces);
    std::deque<Shape> entity_shapes;
    add_entity_pieces(entities, entity_shapes, pieces);
    std::size_t planes = faces.list.size();
    for (const Piece& piece : pieces) planes += piece.most_faces();
    if (planes > most_faces) {
        for (Piece& piece : pieces) {
            // A train may be built far from its track.
            const bool roams = piece.entity && entities[*piece.entity].kind == EntityClass::train;
            piece.distance = roams ? 0 : distance_to_path(piece.bounds(), path, scale);
        }
        std::ranges::stable_sort(pieces, {}, &Piece::distance);
    }
    for (const Piece& piece : pieces) {
        faces.is_partial = faces.list.size() >= most_faces;
        if (faces.is_partial) break;
        if (piece.shape != nullptr) add_shape_faces(piece, scale, faces.list);
        for (const Triangle& corners : piece.triangles)
            faces.list.push_back({piece.kind, {corners[0], corners[2], corners[1]}, bounds_of(corners)});
    }
    if (compiled != scenario.files.end() && !has_trees) open_up_brushes(*compiled, faces.list);
    for (const Face& face : faces.list) {
        if (face.entity) faces.origins.emplace(*face.entity, entities[*face.entity].origin);
    }
    return faces;
}

}  // namespace pmsim::view
