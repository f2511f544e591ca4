#pragma once

#include <array>
#include <optional>

#include "formats/map/entity.hpp"
#include "formats/map/lump.hpp"

namespace pmsim::maps {

enum class LumpId : std::uint8_t {
    entities,
    planes,
    textures,
    vertices,
    visibility,
    nodes,
    texture_placements,
    faces,
    light,
    clip_nodes,
    leaves,
    leaf_faces,
    edges,
    face_edges,
    models,
};

/// The directory of a compiled map. It points into the file's bytes.
class BspFile {
public:
    /// Throws an `Error` for another engine's file, or a lump that leaves the file.
    explicit BspFile(std::string_view bytes);

    [[nodiscard]] Bytes bytes(LumpId id) const { return lumps_[static_cast<std::size_t>(id)]; }
    [[nodiscard]] Lump records(LumpId id) const;
    [[nodiscard]] std::vector<Entity> entities() const;

    /// The number of the entity's brush model, if it has one.
    [[nodiscard]] std::optional<std::int64_t> model_of(const Entity& entity) const;
    [[nodiscard]] Box model_bounds(std::int64_t model) const;

private:
    std::array<Bytes, 15> lumps_;
};

}  // namespace pmsim::maps
