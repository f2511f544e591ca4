#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "formats/map/entity.hpp"
#include "scenario/map/map.hpp"
#include "world/sites.hpp"

namespace pmsim::maps {

// The entities of each kind of map. Each throws an `Error` for a fault in the file.
std::vector<Site> sites_in_bsp(std::string_view bytes);
std::vector<Site> sites_in_map_text(std::string_view text, double scale);
std::vector<Site> sites_in_source_bsp(std::string_view bytes);

/// With its names, its number and its keys.
Site site_for(const Entity& entity);
/// Gives the site its volumes, and bounds that hold them.
void shape_site(Site& site, std::vector<Volume> volumes);
/// Gives their roles to the starts and the destinations, and "ignored" to all that have none.
void settle_roles(std::vector<Site>& sites, std::span<const MapPlace> starts, std::span<const MapPlace> destinations);

}  // namespace pmsim::maps
