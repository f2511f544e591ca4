#pragma once

#include "scenario/node.hpp"
#include "world/volume.hpp"

namespace pmsim {

/// In the order of `Direction`.
inline constexpr std::array<std::string_view, 6> direction_names{"+x", "-x", "+y", "-y", "+z", "-z"};

const Settings& shape_keys();
Volume read_volume(const Node& node);

}  // namespace pmsim
