#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "pmsim/engines/capabilities.hpp"

#include "world/world.hpp"

namespace pmsim {

/// A point entity of a map.
struct MapPlace {
    std::string name;
    Vec3 origin;
    float yaw = 0;           ///< In degrees from +x toward +y.
    std::size_t entity = 0;  ///< Its place in the file, from 0.
};

/// How many of one kind of thing a map has.
struct MapTally {
    std::string what;
    std::size_t count = 0;
};

enum class MapMode : std::uint8_t { live, frozen };

/// A GoldSrc or a Source map.
struct Map {
    /// All of it, standing still. If it was read as live it has its `entities` too, which replace the parts that they
    /// own.
    WorldParts parts;
    Box64 bounds;
    std::vector<MapPlace> starts;        ///< Named by class. The first is the one that a scenario starts at.
    std::vector<MapPlace> destinations;  ///< Those of its teleports, named by `targetname`.
    std::vector<MapPlace> monsters;      ///< Named by class. Only a live map lists them.
    std::vector<MapTally> unsimulated;   ///< What the game would do with it and pmsim does not.
    std::vector<MapTally> stilled;       ///< What it does when live, if it was read as frozen.
    std::vector<MapTally> ignored;       ///< The classes of the brush entities that are nothing to the player.
    std::vector<std::string> warnings;   ///< Mistakes in the map that leave a part of it out.
    bool is_for_source = false;
    std::size_t displacements = 0;  ///< Those that `parts.terrain` is made of.
};

/// Its parts, without those that the entities of a live map take the place of.
WorldParts parts_in_play(const Map& map);

/// Whether the file is a `.bsp`, a `.map` or a form of a map that `load_map` refuses with advice, by its extension.
bool is_map_file(const std::filesystem::path& file);

/// The `.bsp` of that name in `folder`, in any letter case. Throws an `Error` if there is none.
std::filesystem::path map_in_folder(const std::filesystem::path& folder, std::string_view name);
/// The same for a recording that names its map, if `given` is a folder. Otherwise it is `given`.
std::filesystem::path map_for(std::string_view name, const std::filesystem::path& given);

// Each throws an `Error` that names the file.
/// A `.bsp` or a `.map`. `scale` multiplies the lengths of a `.map`. Unless `wanted` is `none`, a `.bsp` must be of
/// that kind.
Map load_map(const std::filesystem::path& file, MapMode mode, double scale = 1,
             CompiledMaps wanted = CompiledMaps::none);
/// Every entity of a `.bsp` or a `.map`.
std::vector<Site> load_sites(const std::filesystem::path& file, double scale = 1);
/// A compiled Source map of version 19 to 21.
Map parse_source_bsp(std::string_view bytes, std::string_view name);
/// A compiled map of version 30, or of 29 with GoldSrc's hulls.
Map parse_bsp(std::string_view bytes, std::string_view name, MapMode mode);
/// An editor's `.map`, in the Valve 220 or the standard format.
Map parse_map_text(std::string_view text, std::string_view name, MapMode mode, double scale = 1);

/// Indented lines for people: the bounds, starts, destinations, counts by kind, and what is left out.
std::string describe_map(const Map& map);

}  // namespace pmsim
