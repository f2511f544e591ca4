#include "scenario/placing.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/in_place.hpp"
#include "core/lexical.hpp"
#include "core/text.hpp"
#include "math/arithmetic.hpp"

namespace pmsim {
namespace {

struct Spot {
    MapPlace place;
    bool is_for_feet = false;  ///< As a destination is. A start position is for the origin.
};

std::optional<Spot> numbered_spot(const Map& map, std::string_view text) {
    const std::uint64_t number = parse_whole(text).value_or(0);
    if (number == 0 || number > map.starts.size() + map.destinations.size()) return std::nullopt;
    if (number <= map.starts.size()) return Spot{map.starts[number - 1]};
    return Spot{map.destinations[number - 1 - map.starts.size()], true};
}

/// Any point entity will do, since a server's plugins send players to some that no teleport leads to.
std::optional<Spot> named_spot(const Map& map, std::string_view text) {
    std::vector<const Site*> sites = map.parts.sites->called(text);
    const auto is_listed = [](const Site* site) { return site->role == "start" || site->role == "destination"; };
    std::erase_if(sites, [&](const Site* site) { return site->bounds && !is_listed(site); });
    std::ranges::stable_partition(sites, is_listed);
    if (sites.empty()) return std::nullopt;
    const Site& site = *sites.front();
    return Spot{{site.name, site.origin, site.yaw, site.number}, site.role != "start"};
}

Spot chosen_spot(const Map* map, const StartChoice& choice) {
    if (map == nullptr) throw Error("expected a map beside it");
    const std::optional<Spot> named = named_spot(*map, choice.text);
    const std::optional<Spot> numbered = numbered_spot(*map, choice.text);
    if (choice.is_number && named && numbered && named->place.entity != numbered->place.entity) {
        throw Error(fmt::format(
            "{} is the name of one place and the number of another; write #{} for the first or #{} for the second",
            choice.text, named->place.entity, numbered->place.entity));
    }
    if (named || numbered) return named ? *named : *numbered;
    if (choice.is_number) {
        throw Error(fmt::format("expected a name, or a number from 1 to {}, found {}; pmsim validate lists them",
                                map->starts.size() + map->destinations.size(), choice.text));
    }
    std::vector<std::string_view> known;
    for (const Site& site : map->parts.sites->all()) {
        if (!site.bounds && !site.name.empty()) known.push_back(site.name);
    }
    throw Error(unknown_name("start or destination", choice.text, known) + "; pmsim validate lists them");
}

}  // namespace

void place_player(const SetupPart& setup, const Map* map, Scenario& scenario) {
    const EngineInfo& engine = *scenario.engine;
    PlayerStart& player = scenario.setup.player;
    if (setup.feet) player.origin = engine.standing_origin(scenario.setup, *setup.feet);
    if (setup.feet || setup.has_origin || (map == nullptr && !setup.start)) return;
    if (!setup.start && map->starts.empty())
        throw Error("the map has no start position; give player.origin or player.feet");
    const Spot spot = setup.start ? in_place("player.start", [&] { return chosen_spot(map, *setup.start); })
                                  : Spot{map->starts.front()};
    // The game puts a player one unit above the entity, clear of a floor that the mapper set it on.
    const Vec3 raised = spot.place.origin + Vec3{0, 0, narrow(engine.map_scale)};
    player.origin = spot.is_for_feet ? engine.standing_origin(scenario.setup, widen(raised)) : raised;
    if (!setup.has_yaw) player.view.yaw = spot.place.yaw + engine.map_yaw;
}

}  // namespace pmsim
