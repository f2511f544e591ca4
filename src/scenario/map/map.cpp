#include "scenario/map/map.hpp"

#include "pmsim/core/error.hpp"

#include "formats/text/files.hpp"

namespace pmsim {

WorldParts parts_in_play(const Map& map) {
    WorldParts parts = map.parts;
    const auto is_replaced = [&](const Volume& volume) { return parts.entities && volume.owner == Owner::map_entity; };
    std::erase_if(parts.solids, is_replaced);
    std::erase_if(parts.liquids, is_replaced);
    std::erase_if(parts.ladders, is_replaced);
    std::erase_if(parts.triggers, is_replaced);
    return parts;
}

bool is_map_file(const std::filesystem::path& file) {
    return has_extension(file, ".bsp") || has_extension(file, ".map");
}

Map load_map(const std::filesystem::path& file, MapMode mode, double scale) {
    const std::string name = display_name(file);
    if (!is_map_file(file)) throw Error(name + ": expected a map whose name ends in .bsp or .map");
    const std::string bytes = read_bytes(file);
    return has_extension(file, ".bsp") ? parse_bsp(bytes, name, mode) : parse_map_text(bytes, name, mode, scale);
}

}  // namespace pmsim
