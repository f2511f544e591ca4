#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "pmsim/sim/scenario.hpp"

namespace pmsim::view {

/// A convex polygon, in Quake units, anticlockwise as seen from outside.
struct Face {
    /// A `surface` is a compiled map's solid face, which belongs to no closed shape.
    enum class Kind : std::uint8_t { brush, surface, water, ladder, trigger };

    Kind kind = Kind::brush;
    std::vector<Vec3> corners;
    Box owner;                            ///< The bounds of its shape, or else its own.
    std::optional<std::uint32_t> entity;  ///< On a live map, the position in the list of the one that it moves with.

    bool operator==(const Face&) const = default;
};

inline constexpr std::array<std::string_view, 5> face_kind_names{"brush", "surface", "water", "ladder", "trigger"};

struct Faces {
    std::vector<Face> list;
    /// Of each entity that has faces. They lie where the file has them, about this point.
    std::map<std::uint32_t, Vec3> origins;
    bool is_partial = false;

    bool operator==(const Faces&) const = default;
};

/// The faces of a scenario's shapes and of its compiled map. Of a huge world, only the part nearest to `path`.
Faces world_faces(const Scenario& scenario, const std::vector<Vec3d>& path);

}  // namespace pmsim::view
