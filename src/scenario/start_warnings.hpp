#pragma once

#include <array>
#include <string_view>

namespace pmsim {

inline constexpr std::string_view starts_in_solid = "the player starts inside a solid";
inline constexpr std::string_view starts_outside = "the player starts outside the map";
inline constexpr std::string_view world_is_empty =
    "the world is empty, so there is nothing to stand on; give brushes or a map";

/// How the warnings end that a sweep counts, since they may hold for only some of its runs.
inline constexpr std::array start_warnings{starts_in_solid, starts_outside, world_is_empty};

}  // namespace pmsim
