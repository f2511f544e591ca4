#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "pmsim/math/vector.hpp"

namespace pmsim::test {

/// As a lump that begins with `LZMA`.
std::string lzma_packed(std::string_view bytes);

/// Compiles boxes and displacements into a Source map. A test may damage the lumps before it asks for the bytes.
struct SourceMapBuilder {
    enum Lump : std::uint8_t {
        entities,
        planes,
        vertices = 3,
        nodes = 5,
        faces = 7,
        leaves = 10,
        edges = 12,
        face_edges,
        models,
        leaf_brushes = 17,
        brushes,
        sides,
        displacements = 26,
        offsets = 33,
        game = 35,
        bright_faces = 58,
    };

    struct Block {
        Box box;
        std::uint32_t contents = 1;
    };

    /// The first is the world. Returns the model's name, such as "*1".
    std::string add_model(const std::vector<Block>& blocks);
    /// An entity with a model of one block.
    void add_entity(const std::string& classname, const Block& block, const std::string& keys = "");
    /// A square that faces up, with `height(x, y)` added to each of its points.
    void add_displacement(const Vec3& corner, float size, int power, const std::function<float(float, float)>& height);
    [[nodiscard]] std::string bytes() const;

    std::int32_t version = 20;
    std::int32_t leaf_version = 1;
    std::array<std::string, 64> lumps;
    std::vector<std::uint8_t> prop_solidities;  ///< One for each static prop.
    bool packs_props = false;
};

/// A floor with its top at 0, and a start at -200 0 0 that faces +y.
SourceMapBuilder source_floor();
/// The floor with some of everything: a hill, water, a ladder, a wall, props, and triggers with filters and outputs.
SourceMapBuilder sample_source_map();

}  // namespace pmsim::test
