#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "pmsim/math/vector.hpp"

#include "world/slot.hpp"

// Whom the triggers of a Source map let pass, and what they then do to the player.
namespace pmsim {

/// Whether the two are equal in either letter case, or equal up to a `*` in the pattern.
bool matches_name(std::string_view pattern, std::string_view name);

struct Filter {
    enum class Kind : std::uint8_t { name, classname, all, any };

    Kind kind = Kind::all;
    bool is_negated = false;
    std::string pattern;              ///< name, classname
    std::vector<Slot<Filter>> parts;  ///< all, any. They never lead back to this one.
};

struct MapOutput {
    enum class Effect : std::uint8_t { name, classname, base_velocity, gravity };

    Effect effect = Effect::name;
    std::string value;  ///< As the map has it.
    Vec3d numbers;      ///< Those in `value`.
    float delay = 0;
    std::uint32_t times = 0;  ///< How often it may fire in a run; 0 is always.
};

/// What `AddOutput` calls each effect.
inline constexpr std::array<std::string_view, 4> output_words{"targetname", "classname", "basevelocity", "gravity"};

struct Wires {
    Slot<Filter> filter;
    float wait = 0;  ///< The seconds for which it rests after `on_trigger`.
    // Each is in the order of firing.
    std::vector<Slot<MapOutput>> on_start_touch;
    std::vector<Slot<MapOutput>> on_trigger;
    std::vector<Slot<MapOutput>> on_end_touch;
};

struct Wiring {
    std::vector<Filter> filters;
    std::vector<MapOutput> outputs;
    std::vector<Wires> triggers;  ///< In the order of the world's.
};

}  // namespace pmsim
