#include "scenario/map/map.hpp"

#include "pmsim/core/error.hpp"

#include "formats/map/source/file.hpp"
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
    return has_extension(file, ".bsp") || has_extension(file, ".map") || has_extension(file, ".vmf");
}

Map load_map(const std::filesystem::path& file, MapMode mode, double scale, CompiledMaps wanted) {
    const std::string name = display_name(file);
    if (has_extension(file, ".vmf")) throw Error(name + ": " + std::string(maps::vmf_advice));
    if (!is_map_file(file)) throw Error(name + ": expected a map whose name ends in .bsp or .map");
    const std::string bytes = read_bytes(file);
    if (has_extension(file, ".map")) return parse_map_text(bytes, name, mode, scale);
    in_place(name, [&] { maps::refuse_vmf(bytes); });
    const bool is_for_source =
        wanted == CompiledMaps::none ? maps::vbsp::has_signature(bytes) : wanted == CompiledMaps::source;
    return is_for_source ? parse_source_bsp(bytes, name) : parse_bsp(bytes, name, mode);
}

}  // namespace pmsim
