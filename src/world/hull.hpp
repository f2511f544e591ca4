#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "pmsim/math/vector.hpp"

// GoldSrc never moves a box. It grows each solid by half the box, which gives a "hull", and moves a point. A hull is
// a binary tree of planes.
namespace pmsim {

/// What fills a place, by the codes of a BSP file. Those from `water` to `current_down` are all liquids, sky too.
enum class Contents : std::int8_t {
    empty = -1,
    solid = -2,
    water = -3,
    slime = -4,
    lava = -5,
    sky = -6,
    current_plus_x = -9,
    current_plus_y = -10,
    current_minus_x = -11,
    current_minus_y = -12,
    current_up = -13,
    current_down = -14,
    translucent = -15,
};

constexpr bool is_liquid(Contents contents) {
    return contents <= Contents::water && contents >= Contents::current_down;
}
constexpr bool is_current(Contents contents) { return contents <= Contents::current_plus_x && is_liquid(contents); }

/// The unit vector along a current; zero for other contents.
constexpr Vec3 current_direction(Contents contents) {
    switch (contents) {
        case Contents::current_plus_x: return {1, 0, 0};
        case Contents::current_plus_y: return {0, 1, 0};
        case Contents::current_minus_x: return {-1, 0, 0};
        case Contents::current_minus_y: return {0, -1, 0};
        case Contents::current_up: return {0, 0, 1};
        case Contents::current_down: return {0, 0, -1};
        default: return {};
    }
}

/// No player has the large one, but a big crate does.
enum class Hull : std::uint8_t { point, standing, ducked, large };
inline constexpr std::size_t hull_count = 4;

constexpr Vec3 half_extents(Hull hull) {
    if (hull == Hull::point) return {};
    if (hull == Hull::large) return {32, 32, 32};
    return {16, 16, hull == Hull::standing ? 36.0F : 18.0F};
}

/// A node's index, or, when negative, the `Contents` of a leaf.
using HullLink = std::int32_t;

struct HullNode {
    static constexpr std::uint32_t slanted = 3;

    Vec3 normal;
    float dist = 0;
    std::uint32_t axis = slanted;  ///< 0 to 2 for an axial plane, whose height is that coordinate less `dist`.
    HullLink front = 0;            ///< Where the height is 0 or more.
    HullLink back = 0;
};

/// The hulls of one model of a compiled map.
struct CompiledModel {
    std::shared_ptr<const std::vector<HullNode>> nodes;  ///< Shared by the map's models. The trees must not loop.
    std::array<HullLink, hull_count> roots{};            ///< By `Hull`.
    Vec3 origin;                                         ///< The trees and the model's bounds are relative to it.
    bool is_world = false;  ///< Only the world makes a point's contents solid, and only its leaves name their liquid.

    [[nodiscard]] HullLink root(Hull hull) const { return roots[static_cast<std::size_t>(hull)]; }
};

}  // namespace pmsim
