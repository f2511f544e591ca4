#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pmsim/core/command.hpp"

#include "expr/lookback.hpp"

namespace pmsim {

struct EffectVector {
    std::string_view key;
    std::optional<Vec3> Effects::* member;
};

inline constexpr auto effect_vectors = std::to_array<EffectVector>(
    {{"origin", &Effects::origin}, {"velocity", &Effects::velocity}, {"boost", &Effects::boost}});

struct EffectFormulas {
    struct Part {
        std::optional<Vec3> Effects::* vector;
        std::size_t axis;
        Expression expression;
        std::string place;  ///< Such as "usercmds.2.boost.0".
    };

    std::vector<Part> parts;
};

/// The effects with their formulas' values in the row `last`, which `lookback` has seen. Throws an `Error` if one has
/// no value, or is past the limit.
Effects worked_out(Effects effects, const Lookback& lookback, const Frame& last);

}  // namespace pmsim
