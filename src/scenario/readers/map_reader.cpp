#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/text.hpp"
#include "scenario/map/map.hpp"
#include "scenario/map/unsimulated.hpp"
#include "scenario/readers/readers.hpp"

namespace pmsim {
namespace {

/// A map is not written for one engine as a scenario is, so what an engine lacks is left out, never refused.
void drop_unhonoured(const Node& node, WorldParts& parts) {
    std::vector<std::string_view> dropped;
    const auto drops = [&](Feature feature, std::string_view noun) {
        if (node.engine().has(feature)) return false;
        if (std::ranges::count(dropped, noun) == 0) dropped.push_back(noun);
        return true;
    };
    for (Solid& solid : parts.solids) {
        if (solid.conveyor && drops(Feature::belts, "belts")) solid.conveyor.reset();
    }
    for (Liquid& liquid : parts.liquids) {
        if (is_current(liquid.contents) && drops(Feature::currents, "currents")) liquid.contents = Contents::water;
    }
    std::erase_if(parts.triggers, [&](const Trigger& trigger) {
        switch (trigger.kind) {
            case Trigger::Kind::push: return drops(Feature::push_fields, "push fields");
            case Trigger::Kind::teleport: return drops(Feature::teleports, "teleports");
            case Trigger::Kind::gravity: return drops(Feature::gravity_zones, "gravity zones");
            case Trigger::Kind::friction: return drops(Feature::friction_zones, "friction zones");
            default: return false;
        }
    });
    if (!dropped.empty())
        node.warn(fmt::format("{} has no {}, so the map's are left out", node.engine().name, alternatives(dropped)));
}

template <class Item>
bool depends_on_stance(const std::vector<Item>& items) {
    return std::ranges::any_of(
        items, [](const Item& item) { return item.hulls.has(Hull::standing) != item.hulls.has(Hull::ducked); });
}

void warn_about_stances(const Node& node, const WorldParts& parts) {
    if (node.engine().has(Feature::stance_hulls)) return;
    if (!depends_on_stance(parts.solids) && !depends_on_stance(parts.ladders) && !depends_on_stance(parts.triggers))
        return;
    node.warn(
        fmt::format("{} has no hull for each stance, so CLIPHULL1 always stops the player and CLIPHULL3 never does",
                    node.engine().name));
}

/// Whoever asks for a frozen map knows that it stands still.
void warn_about_map(const Node& node, const std::filesystem::path& file, const Map& map, bool is_mode_given) {
    for (const std::string& warning : map.warnings) node.reading().notes.warn(warning);
    std::vector<std::string_view> things;
    const auto add = [&](const MapTally& tally) { things.push_back(tally.what); };
    if (!is_mode_given) std::ranges::for_each(map.stilled, add);
    std::ranges::for_each(map.unsimulated, add);
    if (!things.empty())
        node.reading().notes.warn(
            fmt::format("{}{}{}", display_name(file), maps::not_simulated, fmt::join(things, "; ")));
}

MapMode read_map_mode(const Node& root) {
    const bool can_live = root.engine().has(Feature::live_maps);
    const std::optional<Node> given = root.find("entities");
    if (!given) return can_live ? MapMode::live : MapMode::frozen;
    const auto mode = static_cast<MapMode>(given->choice());
    if (mode == MapMode::live && !can_live)
        given->fail(fmt::format("expected 'frozen', since {} has no live maps", root.engine().name));
    return mode;
}

double read_map_scale(const Node& root, bool is_scalable) {
    const std::optional<Node> given = root.find("map_scale");
    const double scale = given ? given->number() : root.engine().map_scale;
    if (given && !is_scalable && scale != 1) given->warn("map_scale has no effect without a .map file");
    return is_scalable ? scale : 1;
}

}  // namespace

const Settings& map_keys() {
    static constexpr std::array<std::string_view, 2> mode_names{"live", "frozen"};
    static const Settings keys{
        {"map", Setting::Kind::file,
         "A `.map` file, or in the GoldSrc and Source engines their own `.bsp`; the lists of shapes add to it. "
         "In a folder, it is the `.bsp` that the script's `map` command names"},
        {.name = "map_scale",
         .help = "Multiplies a `.map`'s lengths; default 1, or 0.0254 where lengths are metres",
         .range = Range::above(0)},
        {.name = "entities",
         .kind = Setting::Kind::choice,
         .help =
             "Whether the map's doors, lifts and triggers work; default `live` in the GoldSrc engines, else `frozen`",
         .choices = mode_names},
    };
    return keys;
}

std::shared_ptr<const Map> read_map(const Node& root, WorldParts& parts) {
    const std::optional<Node> node = root.find("map");
    const std::filesystem::path file = node ? node->file() : "";
    const bool is_compiled = has_extension(file, ".bsp");
    const double scale = read_map_scale(root, node && !is_compiled);
    const MapMode mode = read_map_mode(root);
    if (!node) return nullptr;
    const CompiledMaps wanted = root.engine().can.compiled_maps;
    if (is_compiled && wanted == CompiledMaps::none)
        node->fail(fmt::format("a .bsp is compiled for GoldSrc or Source, so {} needs a .map", root.engine().name));

    const std::string key = fmt::format("map {} {} {} {}", static_cast<int>(mode), scale,
                                        is_compiled ? static_cast<int>(wanted) : 0, file.string());
    const auto load = [&] {
        return root.reading().files.get(key, [&] { return load_map(file, mode, scale, wanted); });
    };
    // A map given by itself has no scenario around it for a message to name.
    auto map = is_map_file(root.reading().file) ? load() : node->blame(load);
    warn_about_map(*node, file, *map, root.has("entities"));
    warn_about_stances(*node, map->parts);
    parts = parts_in_play(*map);
    drop_unhonoured(*node, parts);
    for (Trigger& trigger : parts.triggers) {
        if (trigger.angles) trigger.angles->yaw += root.engine().map_yaw;
    }
    return map;
}

}  // namespace pmsim
