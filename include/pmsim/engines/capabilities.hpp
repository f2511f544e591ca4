#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "pmsim/core/flags.hpp"

namespace pmsim {

/// What only some engines have.
enum class Feature : std::uint8_t {
    fps_max,         ///< The client's frame rate decides the length of a step.
    timed_commands,  ///< Each command carries its own length, in whole milliseconds.
    view_roll,
    push_fields,
    teleports,
    gravity_zones,
    gravity_vectors,  ///< A zone's gravity may point anywhere.
    friction_zones,
    belts,
    slick_brushes,
    currents,
    stance_hulls,     ///< A brush may stop a player in one stance and not in the other.
    live_maps,        ///< A map's doors, lifts and triggers work.
    jump_statistics,  ///< Its player moves as those do that KZ statistics are defined for.
    solid_ladders,    ///< A ladder stops the player as a brush does.
    squads,           ///< Several players' plain frames can be played at once.
};

/// The compiled maps whose collision data fits an engine's player.
enum class CompiledMaps : std::uint8_t { none, goldsrc, source };

/// The pilot that carries out a segment's tactics. It reaches into the engine, which must be of that family.
enum class PilotKind : std::uint8_t { none, goldsrc, source };

/// What it takes to read a recording of an engine's games.
struct RecordedGames {
    std::vector<std::string_view> folders;  ///< As a demo names them. None if they cannot be read.
    float eye_height = 0;                   ///< Of a standing player.
    bool weapons_set_speed = false;
};

/// What an engine can do. Code asks these, and never an engine's name.
struct Capabilities {
    Flags<Feature> features;
    CompiledMaps compiled_maps = CompiledMaps::none;
    PilotKind pilot = PilotKind::none;
    RecordedGames recorded;
};

}  // namespace pmsim
