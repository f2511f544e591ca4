#include "scenario/map/map.hpp"

#include <set>

#include "pmsim/core/error.hpp"
#include "pmsim/engines/engine_info.hpp"

#include "core/text.hpp"
#include "formats/map/source/file.hpp"
#include "formats/text/files.hpp"
#include "scenario/map/site_list.hpp"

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

std::string bytes_of_map(const std::filesystem::path& file) {
    const std::string name = display_name(file);
    if (has_extension(file, ".vmf")) throw Error(name + ": " + std::string(maps::vmf_advice));
    if (!is_map_file(file)) throw Error(name + ": expected a map whose name ends in .bsp or .map");
    std::string bytes = read_bytes(file);
    if (bytes.starts_with("BZh"))
        throw Error(name + ": the map is packed with bzip2; unpack it first, as with bunzip2");
    if (!has_extension(file, ".map")) in_place(name, [&] { maps::refuse_vmf(bytes); });
    return bytes;
}

Map parse_any_map(const std::filesystem::path& file, MapMode mode, double scale, CompiledMaps wanted) {
    const std::string name = display_name(file);
    const std::string bytes = bytes_of_map(file);
    if (has_extension(file, ".map")) return parse_map_text(bytes, name, mode, scale);
    const bool is_for_source = wanted == CompiledMaps::source || maps::vbsp::has_signature(bytes);
    if (is_for_source && wanted == CompiledMaps::goldsrc) refuse_source_map(name);
    return is_for_source ? parse_source_bsp(bytes, name) : parse_bsp(bytes, name, mode);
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

std::filesystem::path map_in_folder(const std::filesystem::path& folder, std::string_view name) {
    std::string file = std::filesystem::path(name).filename().string();
    if (!has_extension(file, ".bsp")) file += ".bsp";
    std::error_code unreadable;
    if (std::filesystem::exists(folder / file, unreadable)) return folder / file;
    // The game was made for a system on which case does not count.
    std::set<std::filesystem::path> alike;
    for (const auto& entry : std::filesystem::directory_iterator(folder, unreadable)) {
        if (equal_ignoring_case(entry.path().filename().string(), file)) alike.insert(entry.path());
    }
    if (alike.empty()) throw Error(display_name(folder) + ": expected the folder to hold " + in_quotes(file));
    return *alike.begin();
}

std::filesystem::path map_for(std::string_view name, const std::filesystem::path& given) {
    std::error_code unknown;
    return !name.empty() && std::filesystem::is_directory(given, unknown) ? map_in_folder(given, name) : given;
}

Map load_map(const std::filesystem::path& file, MapMode mode, double scale, CompiledMaps wanted) {
    Map map = parse_any_map(file, mode, scale, wanted);
    map.parts.sites =
        std::make_shared<const Sites>([file, scale] { return load_sites(file, scale); }, scale,
                                      has_extension(file, ".bsp") ? std::optional(map.bounds) : std::nullopt);
    return map;
}

std::vector<Site> load_sites(const std::filesystem::path& file, double scale) {
    const std::string bytes = bytes_of_map(file);
    const std::string name = display_name(file);
    const bool is_text = has_extension(file, ".map");
    const std::string_view content = std::string_view(bytes).substr(is_text ? byte_order_mark_size(bytes, name) : 0);
    return in_place(name, [&] {
        if (is_text) return maps::sites_in_map_text(content, scale);
        return maps::vbsp::has_signature(bytes) ? maps::sites_in_source_bsp(bytes) : maps::sites_in_bsp(bytes);
    });
}

}  // namespace pmsim
