#include "scenario/map/map.hpp"

#include "pmsim/core/error.hpp"
#include "pmsim/engines/engine_info.hpp"

#include "core/text.hpp"
#include "formats/map/source/file.hpp"
#include "formats/text/files.hpp"

namespace pmsim {
namespace {

/// A `.bsp` as servers hand it out.
bool is_packed_map(const std::filesystem::path& file) {
    return has_extension(file, ".bz2") && has_extension(file.stem(), ".bsp");
}

[[noreturn]] void refuse_source_map(const std::string& name) {
    std::vector<std::string_view> suited;
    for (const EngineInfo& engine : engines()) {
        if (engine.can.compiled_maps == CompiledMaps::source) suited.push_back(engine.name);
    }
    throw Error(name + ": expected a GoldSrc map, found a Source map (VBSP); set engine to " + alternatives(suited));
}

}  // namespace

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
    return has_extension(file, ".bsp") || has_extension(file, ".map") || has_extension(file, ".vmf") ||
           is_packed_map(file);
}

Map load_map(const std::filesystem::path& file, MapMode mode, double scale, CompiledMaps wanted) {
    const std::string name = display_name(file);
    if (has_extension(file, ".vmf")) throw Error(name + ": " + std::string(maps::vmf_advice));
    if (!is_map_file(file)) throw Error(name + ": expected a map whose name ends in .bsp or .map");
    const std::string bytes = read_bytes(file);
    if (bytes.starts_with("BZh"))
        throw Error(name + ": the map is packed with bzip2; unpack it first, as with bunzip2");
    if (has_extension(file, ".map")) return parse_map_text(bytes, name, mode, scale);
    in_place(name, [&] { maps::refuse_vmf(bytes); });
    const bool is_for_source = wanted == CompiledMaps::source || maps::vbsp::has_signature(bytes);
    if (is_for_source && wanted == CompiledMaps::goldsrc) refuse_source_map(name);
    return is_for_source ? parse_source_bsp(bytes, name) : parse_bsp(bytes, name, mode);
}

}  // namespace pmsim
