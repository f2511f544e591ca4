#include "scenario/map/map.hpp"

#include "pmsim/core/error.hpp"

#include "formats/text/files.hpp"

namespace pmsim {

bool is_map_file(const std::filesystem::path& file) {
    return has_extension(file, ".bsp") || has_extension(file, ".map");
}

Map load_map(const std::filesystem::path& file, double scale) {
    const std::string name = display_name(file);
    if (!is_map_file(file)) throw Error(name + ": expected a map whose name ends in .bsp or .map");
    const std::string bytes = read_bytes(file);
    return has_extension(file, ".bsp") ? parse_bsp(bytes, name) : parse_map_text(bytes, name, scale);
}

}  // namespace pmsim
