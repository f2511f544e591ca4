#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

// What the page and the picture share. Every colour shows on a light ground and on a dark one.
namespace pmsim::view {

inline constexpr auto series_colours = std::to_array<std::string_view>(
    {"#2f7df0", "#f07c12", "#17a673", "#d6409f", "#8b5cf6", "#c9a400", "#12a9c4", "#e5484d", "#7c9a1e", "#8a8f9c"});

/// From the lowest value to the highest. It grows lighter all the way, so it also reads in grey.
inline constexpr auto ramp_colours =
    std::to_array<std::string_view>({"#3f4fd8", "#9340c9", "#e0467c", "#f98436", "#f5c211"});

/// `share` is from 0 to 1.
std::string ramp_colour(double share);
/// Of one line among `count`. More than have colours of their own are spread over the ramp, by rank.
std::string series_colour(std::size_t series, std::size_t count);

// Events' markers, as SVG paths within 6 of the origin. A jump's lies above its place and a landing's below, since the
// one so often follows the other. The rarer events take theirs in turn.
inline constexpr std::string_view jump_glyph = "M0-6L4-.6h-8Z";
inline constexpr std::string_view land_glyph = "M0 6L4 .6h-8Z";
inline constexpr std::string_view leak_glyph =
    "M-4.5-2.5l2-2 2.5 2.5 2.5-2.5 2 2-2.5 2.5 2.5 2.5-2 2-2.5-2.5-2.5 2.5-2-2 2.5-2.5Z";
inline constexpr std::array<std::string_view, 6> other_glyphs{
    "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "M-1.5-5h3v3.5h3.5v3h-3.5v3.5h-3v-3.5h-3.5v-3h3.5Z",
    "M0-5L5 0 0 5-5 0Z",
    "M-3.5-3.5h7v7h-7Z",
    leak_glyph,
    "M-4.5-4.5h9v9h-9ZM-2.5-2.5v5h5v-5Z",
};

}  // namespace pmsim::view
