#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

#include "pmsim/math/vector.hpp"

namespace pmsim {

/// A convex polygon of a compiled map, for drawing.
struct MapFace {
    enum class Kind : std::uint8_t { solid, water, ladder, trigger, sky };

    Kind kind = Kind::solid;
    std::vector<Vec3> corners;  ///< Three or more, in world coordinates, anticlockwise as seen from the open side.
};

/// The faces of a `.bsp` that act on the player. Compilers often strip the faces of what is invisible, so an entity
/// that has none gives the six of its bounds. Throws an `Error` that names the file.
std::vector<MapFace> load_bsp_faces(const std::filesystem::path& file);
std::vector<MapFace> parse_bsp_faces(std::string_view bytes, std::string_view name);

}  // namespace pmsim
