#include "view/world/map_faces.hpp"

#include <fmt/format.h>

#include "engines/goldsrc/collision/hull_tree.hpp"
#include "formats/map/bsp_trees.hpp"
#include "formats/text/files.hpp"
#include "math/arithmetic.hpp"
#include "scenario/map/roles.hpp"
#include "scenario/map/textures.hpp"
#include "view/world/drawn_entity.hpp"

namespace pmsim {
namespace maps {
namespace {

/// Faces may share edges and entities may share models, so a small file could ask for any number.
constexpr std::int64_t corners_in_map = 1 << 23;

std::optional<MapFace::Kind> kind_of(const Role& role) {
    if (std::holds_alternative<Solid>(role)) return MapFace::Kind::solid;
    if (std::holds_alternative<Ladder>(role)) return MapFace::Kind::ladder;
    if (std::holds_alternative<Trigger>(role)) return MapFace::Kind::trigger;
    const auto* liquid = std::get_if<Liquid>(&role);
    return liquid != nullptr && is_liquid(liquid->contents) ? std::optional(MapFace::Kind::water) : std::nullopt;
}

/// Whether the player passes through a part of the face, standing and ducked, as through one that is only for show.
bool is_passable(const CompiledModel& model, const std::vector<Vec3>& corners) {
    const auto is_open = [&](const Vec3& point) {
        return std::ranges::none_of(std::array{Hull::standing, Hull::ducked}, [&](Hull hull) {
            const goldsrc::HullTree tree{model.nodes->data(), model.root(hull)};
            return goldsrc::locate(tree, to_lanes(point - model.origin)) == Contents::solid;
        });
    };
    Vec3 centre;
    for (const Vec3& corner : corners) centre += corner / static_cast<float>(corners.size());
    // The centre alone may be within the hull of a floor or a wall nearby.
    return is_open(centre) ||
           std::ranges::any_of(corners, [&](const Vec3& corner) { return is_open(corner * 0.75F + centre * 0.25F); });
}

class FaceReader {
public:
    explicit FaceReader(const BspFile& file)
        : file_(file),
          trees_(file),
          faces_(file.records(LumpId::faces)),
          face_edges_(file.records(LumpId::face_edges)),
          edges_(file.records(LumpId::edges)),
          vertices_(file.records(LumpId::vertices)),
          placements_(file.records(LumpId::texture_placements)) {}

    std::vector<MapFace> read(const EntityList* live) && {
        add_model(0, {}, std::nullopt);
        if (live != nullptr) {
            add_live_entities(live->all());
        } else {
            add_frozen_entities();
        }
        return std::move(found_);
    }

private:
    void add_frozen_entities() {
        const std::vector<Entity> entities = file_.entities();
        const Roles roles(entities, 1);
        for (const Entity& entity : entities) {
            const std::optional<std::int64_t> model = file_.model_of(entity);
            const auto kind = model ? kind_of(roles.of(entity)) : std::nullopt;
            if (!kind) continue;
            for (MapFace& face : add_model(*model, entity.vector("origin"), kind))
                face.site = static_cast<std::uint32_t>(entity.place);
        }
    }

    void add_live_entities(std::span<const MapEntity> entities) {
        for (std::uint32_t position = 0; position < entities.size(); ++position) {
            const MapEntity& entity = entities[position];
            const std::optional<MapFace::Kind> kind = view::drawn_as(entity);
            // A crate is a box to the player, whatever its faces.
            if (!kind || !entity.model_number || entity.kind == EntityClass::crate) continue;
            for (MapFace& face : add_model(*entity.model_number, entity.origin, kind)) {
                face.entity = position;
                face.site = entity.number;
            }
        }
    }

    /// Returns the new faces. The world has no one kind: its textures say what each face is.
    std::span<MapFace> add_model(std::int64_t model, const Vec3& origin, std::optional<MapFace::Kind> kind) {
        const std::size_t before = found_.size();
        const Bytes record = file_.records(LumpId::models)[model];
        const std::int64_t first = record.i32(56);
        const std::int64_t count = record.i32(60);
        const CompiledModel hulls = trees_.model(model, origin);
        if (count == 0 && kind) add_box(shifted(file_.model_bounds(model), origin), *kind);
        for (std::int64_t i = first; i < first + count; ++i) {
            const Bytes face = faces_[i];
            std::vector<Vec3> corners = corners_of(face, origin);
            if (corners.size() < 3) continue;
            const MapFace::Kind drawn = kind ? *kind : kind_by_texture(face);
            if (drawn != MapFace::Kind::solid || !is_passable(hulls, corners))
                found_.push_back({drawn, std::move(corners)});
        }
        return std::span(found_).subspan(before);
    }

    std::vector<Vec3> corners_of(const Bytes& face, const Vec3& origin) {
        const std::int64_t first = face.i32(4);
        const std::int64_t count = face.u16(8);
        spend(std::max<std::int64_t>(count, 1));
        std::vector<Vec3> corners;
        // The file has them clockwise.
        for (std::int64_t i = first + count - 1; i >= first; --i) {
            const std::int64_t edge = face_edges_[i].i32(0);
            const Vec3 corner = vertices_[edge >= 0 ? edges_[edge].u16(0) : edges_[-edge].u16(2)].vector(0);
            if (!is_within_limit(corner))
                throw Error(fmt::format("expected each vertex to be {}", within_limit_wanted));
            corners.push_back(corner + origin);
        }
        return corners;
    }

    void add_box(const Box& box, MapFace::Kind kind) {
        spend(24);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            for (const bool is_high : {false, true}) {
                const std::size_t across = (axis + (is_high ? 1 : 2)) % 3;
                const std::size_t along = 3 - axis - across;
                std::vector<Vec3> corners(4, box.mins);
                for (Vec3& corner : corners) corner[axis] = is_high ? box.maxs[axis] : box.mins[axis];
                corners[1][across] = corners[2][across] = box.maxs[across];
                corners[2][along] = corners[3][along] = box.maxs[along];
                found_.push_back({kind, std::move(corners)});
            }
        }
    }

    [[nodiscard]] MapFace::Kind kind_by_texture(const Bytes& face) const {
        const std::string_view name = texture_name(placements_[face.u16(10)].i32(32));
        if (has_prefix(name, "sky")) return MapFace::Kind::sky;
        return is_liquid(rule_for(name).contents) ? MapFace::Kind::water : MapFace::Kind::solid;
    }

    /// Empty for a texture that the compiler did not find.
    [[nodiscard]] std::string_view texture_name(std::int64_t index) const {
        const Bytes textures = file_.bytes(LumpId::textures);
        if (textures.size() == 0) return {};
        const std::int64_t count = textures.i32(0);
        const std::int32_t offset = Lump(textures.part(4, 4 * count), 4, "texture")[index].i32(0);
        return offset < 0 ? "" : textures.text(offset, 16);
    }

    void spend(std::int64_t corners) {
        corner_count_ += corners;
        if (corner_count_ > corners_in_map)
            throw Error(fmt::format("the faces are past the limit of {} corners", corners_in_map));
    }

    const BspFile& file_;
    BspTrees trees_;
    Lump faces_;
    Lump face_edges_;
    Lump edges_;
    Lump vertices_;
    Lump placements_;
    std::vector<MapFace> found_;
    std::int64_t corner_count_ = 0;
};

}  // namespace
}  // namespace maps

std::vector<MapFace> parse_bsp_faces(std::string_view bytes, std::string_view name, const EntityList* live) {
    return in_place(name, [&] {
        const maps::BspFile file(bytes);
        return maps::FaceReader(file).read(live);
    });
}

std::vector<MapFace> load_bsp_faces(const std::filesystem::path& file, const EntityList* live) {
    return parse_bsp_faces(read_bytes(file), display_name(file), live);
}

}  // namespace pmsim
