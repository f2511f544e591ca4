#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "world/hull.hpp"

namespace pmsim::test {

/// A brush of a `.map` in the standard format.
std::string box_brush(const Box& box, std::string_view texture = "WALL");

/// Compiles boxes into a version 30 file. A test may damage the lumps before it asks for the bytes.
struct BspBuilder {
    enum Lump : std::uint8_t {
        entities,
        planes,
        textures,
        vertices,
        nodes = 5,
        placements,
        faces,
        clip_nodes = 9,
        leaves,
        edges = 12,
        face_edges,
        models,
    };

    struct Block {
        Box box;
        Contents contents = Contents::solid;
    };

    /// The first is the world. Each solid block's top is a face. Returns the model's name, such as "*1".
    std::string add_model(const std::vector<Block>& blocks);
    [[nodiscard]] std::string bytes() const;

    std::array<std::string, 15> lumps;
};

/// A floor with its top at 0, a start at -200 0 36, water from x = 256, and a wall named "wall" across y = 200.
BspBuilder sample_bsp();

}  // namespace pmsim::test
