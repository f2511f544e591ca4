#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "pmsim/core/text.hpp"
#include "pmsim/world/hull.hpp"

namespace pmsim::maps {

struct TextureRule {
    std::string_view prefix;
    Contents contents;  ///< Empty for a brush that the compiler drops.
};

/// The first row that fits any of a brush's faces decides what it is.
inline constexpr std::array<TextureRule, 16> texture_rules{{
    {"origin", Contents::empty},
    {"hint", Contents::empty},
    {"skip", Contents::empty},
    {"!cur_0", Contents::current_plus_x},
    {"!cur_90", Contents::current_plus_y},
    {"!cur_180", Contents::current_minus_x},
    {"!cur_270", Contents::current_minus_y},
    {"!cur_up", Contents::current_up},
    {"!cur_dwn", Contents::current_down},
    {"!lava", Contents::lava},
    {"*lava", Contents::lava},
    {"!slime", Contents::slime},
    {"*slime", Contents::slime},
    {"!", Contents::water},
    {"*", Contents::water},
    {"", Contents::solid},
}};

inline bool has_prefix(std::string_view texture, std::string_view prefix) {
    return equal_ignoring_case(texture.substr(0, prefix.size()), prefix);
}

inline const TextureRule& rule_for(std::string_view texture) {
    return *std::ranges::find_if(texture_rules,
                                 [&](const TextureRule& rule) { return has_prefix(texture, rule.prefix); });
}

}  // namespace pmsim::maps
