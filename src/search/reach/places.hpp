#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "pmsim/math/vector.hpp"

#include "formats/table/result_column.hpp"

namespace pmsim {

/// A cell that the player can be in with something to hold them up, as it was first reached.
struct ReachedPlace {
    enum class Kind : std::uint8_t { ground, ramp, water, ladder, leak };

    Vec3 origin;
    Kind kind = Kind::ground;
    double time = 0;
    std::string_view name;  ///< Points into the world.
};

inline constexpr std::array<std::string_view, 5> place_kind_names{"ground", "ramp", "water", "ladder", "leak"};

ResultColumns<ReachedPlace> place_columns();

}  // namespace pmsim
