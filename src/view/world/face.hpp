#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "view/world/drawn_entity.hpp"

namespace pmsim::view {

/// What a part of the world belongs to: a map's entity by its place in the file, or a scenario's shape by its name.
using Holder = std::variant<std::uint32_t, std::string>;

Holder holder_of(const Volume& volume);

/// A convex polygon, in Quake units, anticlockwise as seen from outside.
struct Face {
    /// A `surface` is a compiled map's solid face, which belongs to no closed shape. Nor does a triangle of `terrain`.
    enum class Kind : std::uint8_t { brush, surface, terrain, water, ladder, trigger };

    Kind kind = Kind::brush;
    std::vector<Vec3> corners;
    Box owner;                            ///< The bounds of its shape, or else its own.
    std::optional<std::uint32_t> entity;  ///< On a live map, the position in the list of the one that it moves with.
    Holder holder;

    [[nodiscard]] bool is_solid() const { return kind <= Kind::terrain; }
    bool operator==(const Face&) const = default;
};

inline constexpr auto face_kind_names =
    std::to_array<std::string_view>({"brush", "surface", "terrain", "water", "ladder", "trigger"});

struct Faces {
    std::vector<Face> list;
    /// Of each entity that has faces. They lie where the file has them, about this point.
    std::map<std::uint32_t, Vec3> origins;
    bool is_partial = false;

    bool operator==(const Faces&) const = default;
};

/// Along the polygon's normal, and as long as its area is large.
Vec3d area_vector(std::span<const Vec3> corners);
Box bounds_of_corners(std::span<const Vec3> corners);

/// The faces with each entity put where `placements` has it, by its position in the list. Any other stays.
std::vector<Face> placed_faces(const Faces& world, const std::map<std::uint32_t, Placement>& placements);

}  // namespace pmsim::view
