#include "formats/map/bsp_file.hpp"

#include <fmt/format.h>

namespace pmsim::maps {
namespace {

struct LumpLayout {
    std::string_view noun;
    std::int64_t record_size = 1;
};

constexpr std::array<LumpLayout, 15> lump_layouts{{
    {"entity"},
    {"plane", 20},
    {"texture"},
    {"vertex", 12},
    {"visibility"},
    {"node", 24},
    {"texture placement", 40},
    {"face", 20},
    {"light"},
    {"clip node", 8},
    {"leaf", 28},
    {"leaf face", 2},
    {"edge", 4},
    {"face edge", 4},
    {"model", 64},
}};

constexpr std::int32_t goldsrc_version = 30;
/// The game reads it as it does its own, and a few of its maps have it.
constexpr std::int32_t quake_version = 29;
constexpr std::int64_t directory_end = 4 + 8 * 15;

[[noreturn]] void refuse_bsp(std::string_view found) {
    throw Error(fmt::format("expected a GoldSrc map (BSP version {}), found {}", goldsrc_version, found));
}

void check_bsp_header(const Bytes& file) {
    if (file.view().starts_with("VBSP")) refuse_bsp("a Source map (VBSP)");
    if (file.view().starts_with("IBSP"))
        refuse_bsp(file.holds(4, 4) && file.i32(4) == 38 ? "a Quake II map (IBSP)" : "a Quake III map (IBSP)");
    if (file.holds(0, 4) && file.i32(0) != goldsrc_version && file.i32(0) != quake_version)
        refuse_bsp(fmt::format("version {}", file.i32(0)));
    if (!file.holds(0, directory_end)) throw Error("the file is cut short: it ends within the header");
}

/// Quake's player never ducks, so its compilers build a standing hull and leave the fourth root unused.
bool has_quake_hulls(const Bytes& world_model, std::int64_t clip_nodes) {
    const std::int32_t standing = world_model.i32(40);
    const std::int32_t ducked = world_model.i32(48);
    return standing >= 0 && standing < clip_nodes && (ducked <= 0 || ducked == standing || ducked >= clip_nodes);
}

bool has_classname(const Bytes& lump) { return lump.view().find("\"classname\"") != std::string_view::npos; }

}  // namespace

BspFile::BspFile(std::string_view bytes) {
    const Bytes file(bytes);
    check_bsp_header(file);
    for (std::uint32_t i = 0; i < lumps_.size(); ++i)
        lumps_[i] = lump_bytes(file, file.i32(4 + 8 * i), file.i32(8 + 8 * i), lump_layouts[i].noun);
    // Blue Shift exchanges the first two entries, with nothing in the header to say so.
    if (!has_classname(lumps_[0]) && has_classname(lumps_[1])) std::swap(lumps_[0], lumps_[1]);
    if (records(LumpId::models).count() == 0) throw Error("the map has no model, so no world");
    if (file.i32(0) == quake_version &&
        has_quake_hulls(records(LumpId::models)[0], records(LumpId::clip_nodes).count()))
        refuse_bsp("a Quake map (version 29, with no hull for a ducked player); its .map would load");
}

Lump BspFile::records(LumpId id) const {
    const LumpLayout& layout = lump_layouts[static_cast<std::size_t>(id)];
    return {bytes(id), layout.record_size, layout.noun};
}

std::vector<Entity> BspFile::entities() const {
    const std::string_view text = bytes(LumpId::entities).view();
    return in_place("entity text", [&] { return parse_entities(text.substr(0, text.find('\0')), Brushes::none); });
}

std::optional<std::int64_t> BspFile::model_of(const Entity& entity) const {
    return entity.model_number(records(LumpId::models).count());
}

Box BspFile::model_bounds(std::int64_t model) const {
    const Bytes record = records(LumpId::models)[model];
    const Box bounds{record.vector(0), record.vector(12)};
    if (!is_within_limit(bounds.mins) || !is_within_limit(bounds.maxs))
        throw Error(fmt::format("model {}: expected its bounds to be {}", model, within_limit_wanted));
    return bounds;
}

}  // namespace pmsim::maps
