#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "formats/text/json.hpp"
#include "math/arithmetic.hpp"
#include "scenario/map/map.hpp"

namespace pmsim {
namespace maps {
namespace {

std::vector<MapTally> counts_by_kind(const Map& map) {
    const WorldParts& parts = map.parts;
    const auto triggers = [&](Trigger::Kind kind) {
        return static_cast<std::size_t>(std::ranges::count_if(
            parts.triggers, [&](const Trigger& trigger) { return trigger.kind == kind && !trigger.continues; }));
    };
    const auto belts =
        std::ranges::count_if(parts.solids, [](const Solid& solid) { return solid.conveyor.has_value(); });
    std::vector<MapTally> counts{
        {"solids", static_cast<std::size_t>(std::ranges::count_if(parts.solids, &Solid::meets_player))},
        {"belts", static_cast<std::size_t>(belts)},
        {"liquids", parts.liquids.size()},
        {"ladders", parts.ladders.size()},
        {"push fields", triggers(Trigger::Kind::push)},
        {"teleports", triggers(Trigger::Kind::teleport)},
        {"gravity zones", triggers(Trigger::Kind::gravity)},
    };
    if (map.is_for_source) {
        counts.push_back({"triggers that only fire outputs", triggers(Trigger::Kind::sensor)});
        counts.push_back({"outputs", parts.wiring ? parts.wiring->outputs.size() : 0});
        counts.push_back({"displacements", map.displacements});
    } else {
        counts.push_back({"friction zones", triggers(Trigger::Kind::friction)});
    }
    return counts;
}

/// By class, without those that only stand there or that `counts_by_kind` has.
std::vector<MapTally> counts_of_live(const WorldParts& parts) {
    using enum EntityClass;
    constexpr std::array unlisted{wall, belt, lift_field, teleport, gravity_zone, friction_zone, transition, inert};
    std::map<std::string, std::size_t> counts;
    for (const MapEntity& entity : all_or_none(parts.entities)) {
        if (std::ranges::count(unlisted, entity.kind) == 0 && (entity.kind != push || entity.name))
            ++counts[entity.classname];
    }
    std::vector<MapTally> tallies;
    tallies.reserve(counts.size());
    for (const auto& [classname, count] : counts) tallies.push_back({classname, count});
    return tallies;
}

std::string entry_text(const std::string& text) { return text; }
std::string entry_text(const MapTally& tally) { return fmt::format("{}: {}", tally.what, tally.count); }

/// Each with the number that `player.start` knows it by. `earlier` is how many come before these.
std::vector<std::string> numbered(const std::vector<MapPlace>& places, std::size_t earlier) {
    std::vector<std::string> lines;
    lines.reserve(places.size());
    for (const MapPlace& place : places)
        lines.push_back(fmt::format("{} at {}, number {}", place.name, json_vector(place.origin), ++earlier));
    return lines;
}

template <class Entry>
std::string list_text(std::string_view heading, const std::vector<Entry>& entries) {
    std::string text = fmt::format("  {}:{}\n", heading, entries.empty() ? " none" : "");
    for (const Entry& entry : entries) text += fmt::format("    {}\n", entry_text(entry));
    return text;
}

}  // namespace
}  // namespace maps

std::string describe_map(const Map& map) {
    using namespace maps;
    return fmt::format("  bounds: {} to {}\n", json_vector(narrow(map.bounds.mins)),
                       json_vector(narrow(map.bounds.maxs))) +
           list_text("start positions", numbered(map.starts, 0)) +
           list_text("teleport destinations", numbered(map.destinations, map.starts.size())) +
           list_text("holds", counts_by_kind(map)) +
           (map.is_for_source ? "" : list_text("live entities", counts_of_live(map.parts))) +
           list_text("not simulated", map.unsimulated) + list_text("ignored brush entities", map.ignored);
}

}  // namespace pmsim
