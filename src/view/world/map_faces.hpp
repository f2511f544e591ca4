#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "pmsim/math/vector.hpp"

namespace pmsim {

class EntityList;

/// A convex polygon of a compiled map, for drawing.
struct MapFace {
    enum class Kind : std::uint8_t { solid, water, ladder, trigger, sky };

    Kind kind = Kind::solid;
    std::vector<Vec3> corners;  ///< Three or more, in world coordinates, anticlockwise as seen from the open side.
    std::optional<std::uint32_t> entity;  ///< On a live map, its owner's position in the list.
    std::uint32_t site = 0;               ///< Its owner's place in the file.
};

/// The faces of a `.bsp` that act on the player. Compilers often strip the faces of what is invisible, so an entity
/// that has none gives the six of its bounds. `live` is the file's list if the map is live, and each entity then lies
/// where the file has it. Throws an `Error` that names the file.
std::vector<MapFace> load_bsp_faces(const std::filesystem::path& file, const EntityList* live = nullptr);
std::vector<MapFace> parse_bsp_faces(std::string_view bytes, std::string_view name, const EntityList* live = nullptr);

}  // namespace pmsim
