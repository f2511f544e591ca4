#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "pmsim/core/flags.hpp"

#include "core/text.hpp"
#include "formats/map/entity.hpp"
#include "world/hull.hpp"

namespace pmsim::maps {

struct TextureRule {
    std::string_view prefix;
    Contents contents;  ///< Empty for a brush that the compiler drops.
};

/// The first row that fits any of a brush's faces decides what it is.
inline constexpr std::array<TextureRule, 23> texture_rules{{
    {"origin", Contents::empty},
    {"boundingbox", Contents::empty},
    {"hint", Contents::empty},
    {"skip", Contents::empty},
    {"splitface", Contents::empty},
    {"contentempty", Contents::empty},
    {"contentsolid", Contents::solid},
    {"contentwater", Contents::water},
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
    {"@", Contents::translucent},
    {"translucent", Contents::translucent},
    {"", Contents::solid},
}};

inline bool has_prefix(std::string_view texture, std::string_view prefix) {
    return equal_ignoring_case(texture.substr(0, prefix.size()), prefix);
}

inline const TextureRule& rule_for(std::string_view texture) {
    return *std::ranges::find_if(texture_rules,
                                 [&](const TextureRule& rule) { return has_prefix(texture, rule.prefix); });
}

/// What a compiler makes of a brush.
struct Treatment {
    Contents contents;
    Flags<Hull> hulls;
};

/// `is_passable` is its entity's `zhlt_noclip`.
Treatment treatment_of(const Brush& brush, bool is_passable);

bool is_hinge(const Brush& brush);

/// Whether the hulls keep the face where it is, and do not move it out by the player's box.
bool stays_in_place(std::string_view texture);
/// Whether they keep every face of its brush so.
bool keeps_brush_in_place(std::string_view texture);

}  // namespace pmsim::maps
